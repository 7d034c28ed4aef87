"""`winnow up`: PostgreSQL, Airflow and the site on this machine's loopback address."""

import importlib.util
import socket
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from filelock import FileLock, Timeout

from winnow.database.server import PrivateServer
from winnow.errors import InputError, WinnowError
from winnow.operations.airflow.home import HOST, AirflowHome
from winnow.operations.airflow.processes import Child
from winnow.operations.airflow.schedule import check_settings
from winnow.progress import say
from winnow.workspace import Workspace

_START_SECONDS = 300


class ServiceError(WinnowError):
    """A service did not start, or stopped by itself."""


@dataclass(frozen=True)
class Service:
    name: str
    child: Child
    log: Path

    def failure(self, what: str) -> ServiceError:
        tail = "\n".join(self.log.read_bytes()[-2000:].decode(errors="replace").splitlines()[-8:])
        return ServiceError(f"{self.name} {what}.\nThe end of {self.log}:\n{tail}")


class Services:
    def __init__(self, workspace: Workspace, site_port: int, airflow_port: int) -> None:
        if not all(map(importlib.util.find_spec, ("airflow", "asyncpg"))):
            raise InputError("Airflow is not installed. Install Winnow with its extra: pip install '.[airflow]'")
        check_settings(workspace)
        workspace.refresh()
        self._workspace, self._site_port, self._airflow_port = workspace, site_port, airflow_port
        self._server = PrivateServer(workspace.state)
        self._socket: str | None = None
        self._running: list[Service] = []
        self.home = AirflowHome(workspace)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Enters once everything answers. Stops all of it on the way out, the scheduler and its tasks first."""
        with self._only_instance(), ExitStack() as stack:
            _require_free(self._site_port, self._airflow_port)
            stack.callback(self._stop_database)
            self.home.password()
            say("Starting PostgreSQL, Airflow and the site.")
            environment = self.home.environment(self._airflow_port, self._server)
            self._socket = self._server.socket_folder()

            def start(name: str, *arguments: object) -> Service:
                service = self._start(name, arguments, environment)
                stack.callback(service.child.stop)
                return service

            # Reading the DAGs here stops a broken one at the start, and has them listed at the first login.
            for name, *command in (("migrate", "db", "migrate"), ("read-dags", "dags", "reserialize")):
                service = start(name, "airflow", *command)
                if service.child.process.wait():
                    raise service.failure("failed")
            site = start(
                "site", "winnow", "-C", self._workspace.root, "serve", "--host", HOST, "--port", self._site_port
            )
            api = start("api-server", "airflow", "api-server")
            self._running = [site, api]
            self._await(site, self._site_port, "/health")
            self._await(api, self._airflow_port, "/api/v2/monitor/health")
            # Without the flag, the scheduler serves task logs on every interface.
            self._running += [
                start("dag-processor", "airflow", "dag-processor"),
                start("scheduler", "airflow", "scheduler", "--skip-serve-logs"),
            ]
            yield

    def check(self) -> None:
        for service in self._running:
            if (status := service.child.process.poll()) is not None:
                raise service.failure(f"stopped with status {status}")
        # A restarted server listens in a new folder, which Airflow would never find.
        if self._socket and self._server.socket_folder() != self._socket:
            raise ServiceError("The workspace's PostgreSQL server was stopped. Run `winnow up` again.")

    def _start(self, name: str, arguments: Sequence[object], environment: Mapping[str, str]) -> Service:
        log = self.home.logs / f"{name}.log"
        if log.exists():
            log.replace(log.with_suffix(".previous.log"))
        with log.open("ab") as file:
            return Service(name, Child(arguments, environment, file), log)

    def _await(self, service: Service, port: int, path: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not _answers(port, path):
            self.check()
            if time.monotonic() > deadline:
                raise service.failure(f"did not answer within {_START_SECONDS} s")
            time.sleep(0.5)

    @contextmanager
    def _only_instance(self) -> Iterator[None]:
        try:
            held = FileLock(self.home.folder / "up.lock").acquire(blocking=False)
        except Timeout:
            raise InputError("`winnow up` is already running in this workspace.") from None
        with held:
            yield

    def _stop_database(self) -> None:
        with self._workspace.lock(wait=False) as idle:
            if idle:
                self._server.stop()
            else:
                say("Another command is at work here, so PostgreSQL stays up. Stop it later with `winnow db stop`.")


def _require_free(site_port: int, airflow_port: int) -> None:
    if site_port == airflow_port:
        raise InputError("--port and --airflow-port must differ.")
    for option, port in (("--port", site_port), ("--airflow-port", airflow_port)):
        try:
            socket.create_server((HOST, port)).close()
        except (OSError, OverflowError):
            raise InputError(f"Port {port} is in use or not allowed. Choose another with {option}.") from None


def _answers(port: int, path: str) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
