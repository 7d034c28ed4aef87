"""The private PostgreSQL server of a workspace.

It has no TCP port. Its socket lies in a folder that only its own account can enter, and it lets in
only the user who started it. It starts on first use and runs until `winnow db stop`.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from winnow.errors import DatabaseError
from winnow.files import write_json

OWNER = DATABASE = "winnow"
_INSTALLS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
_OPTIONS = "-c listen_addresses='' -c jit=off -c work_mem=32MB -c random_page_cost=1.1"


def find_programs(version: str | None = None) -> Path:
    """The folder of PostgreSQL's server programs: of the given major version, or the first that is found."""
    if chosen := os.environ.get("WINNOW_POSTGRES_BIN"):
        folders = [Path(chosen)]
    else:
        on_path = [Path(found).resolve().parent for found in [shutil.which("pg_ctl")] if found]
        installed = sorted((folder for pattern in _INSTALLS for folder in Path("/").glob(pattern)), reverse=True)
        folders = [*on_path, *installed, Path(sys.prefix, "postgresql", "bin")]
    for folder in folders:
        if (folder / "initdb").exists() and (version is None or _major_version(folder) == version):
            return folder
    raise DatabaseError(
        f"The server programs of PostgreSQL {version or '14 or later'} were not found. Install them "
        "(apt install postgresql, or brew install postgresql), set WINNOW_POSTGRES_BIN to their folder, "
        "or set WINNOW_DATABASE_URL to use another server."
    )


def _major_version(folder: Path) -> str:
    printed = subprocess.run([folder / "pg_ctl", "--version"], capture_output=True, text=True, cwd="/", check=False)
    return printed.stdout.partition(") ")[2].partition(".")[0]


class PrivateServer:
    def __init__(self, state: Path) -> None:
        self.folder = state / "postgres"
        self._state = state
        self._note = state / "postgres.json"
        self._log = state / "postgres.log"
        self._account = _server_account()

    def socket_folder(self) -> str | None:
        """Where the server listens, if it was started. A copy of a workspace does not inherit the original's."""
        with suppress(FileNotFoundError):
            note = json.loads(self._note.read_bytes())
            if note["cluster"] == self._identity() and (self.folder / "postmaster.pid").exists():
                return str(note["socket"])
        return None

    def start(self) -> str:
        with self._exclusive():
            socket = self.socket_folder()
            if socket and self._running() and Path(socket, ".s.PGSQL.5432").exists():
                return socket
            self._stop()
            if not self.folder.exists():
                self._create()
            return self._launch()

    def add_database(self, name: str) -> str:
        """Make a second database, closed to the read-only role, unless it exists. Returns the socket's folder."""
        import psycopg2
        from psycopg2.errors import DuplicateDatabase
        from psycopg2.sql import SQL, Identifier

        socket = self.start()
        with closing(psycopg2.connect(host=socket, port=5432, dbname=DATABASE, user=OWNER)) as connection:
            connection.autocommit = True
            with connection.cursor() as cursor:
                with suppress(DuplicateDatabase):
                    cursor.execute(SQL("CREATE DATABASE {}").format(Identifier(name)))
                cursor.execute(SQL("REVOKE ALL ON DATABASE {} FROM PUBLIC").format(Identifier(name)))
        return socket

    def stop(self) -> None:
        with self._exclusive():
            self._stop()

    def _stop(self) -> None:
        if socket := self.socket_folder():
            if self._running():
                self._run(self.folder, "pg_ctl", "stop", "--mode=fast")
            shutil.rmtree(socket, ignore_errors=True)
        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        self._note.unlink(missing_ok=True)

    def _running(self) -> bool:
        """`pg_ctl status` trusts the process id, which after a restart of the machine may be anyone's."""
        import psutil

        try:
            process = psutil.Process(int((self.folder / "postmaster.pid").read_bytes().partition(b"\n")[0]))
            if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
                return False
            return self.folder.samefile(process.cwd())
        except psutil.AccessDenied:
            return True
        except (psutil.Error, OSError, ValueError):
            return False

    def _identity(self) -> list[int]:
        status = self.folder.stat()
        return [status.st_dev, status.st_ino]

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        from filelock import FileLock

        self._state.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._state / "postgres.lock"):
            yield

    def _create(self) -> None:
        fresh = self._state / "postgres.new"
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir()
        self._hand_over(fresh)
        # Under the locale C, PostgreSQL's text functions treat Chinese as punctuation.
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        self._run(fresh, "initdb", f"--username={OWNER}", "--encoding=UTF8", f"--locale={locale}", "--auth=reject")
        self._run(fresh, "postgres", "--single", "postgres", script=f"CREATE DATABASE {DATABASE}\n")
        closed = f"REVOKE TEMPORARY ON DATABASE {DATABASE} FROM PUBLIC; REVOKE CREATE ON SCHEMA public FROM PUBLIC\n"
        self._run(fresh, "postgres", "--single", DATABASE, script=closed)
        fresh.rename(self.folder)

    def _launch(self) -> str:
        user = pwd.getpwuid(os.geteuid()).pw_name
        (self.folder / "pg_hba.conf").write_text("local all all peer map=owner\n")
        roles = (OWNER, f"winnow_query_{DATABASE}")
        (self.folder / "pg_ident.conf").write_text("".join(f'owner "{user}" {role}\n' for role in roles))
        # A socket's path may not pass about 100 bytes, which rules out the workspace and $TMPDIR.
        socket = tempfile.mkdtemp(prefix="winnow-", dir="/tmp")
        self._hand_over(Path(socket))
        self._hand_over(self.folder)
        write_json(self._note, {"cluster": self._identity(), "socket": socket})
        self._run(self.folder, "pg_ctl", "start", "--wait", "--timeout=600", f"--options={_OPTIONS} -k {socket}")
        return socket

    def _hand_over(self, folder: Path) -> None:
        folder.chmod(0o700)
        if self._account and folder.stat().st_uid != self._account.pw_uid:
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self._account.pw_uid, self._account.pw_gid, follow_symlinks=False)

    def _run(self, cluster: Path, program: str, *arguments: str, script: str = "") -> None:
        version = cluster / "PG_VERSION"
        programs = find_programs(version.read_text().strip() if version.exists() else None)
        environment = {"PATH": os.defpath, "LC_ALL": "C", "PGDATA": str(cluster)}
        handle = os.open(cluster, os.O_RDONLY)
        switch: dict[str, Any] = {}
        if self._account:
            # The server's account may not be let through the folders above the workspace (/root, say).
            # It reaches its data through an open handle, so their permissions need not change.
            environment["PGDATA"] = f"/proc/self/fd/{handle}"
            switch = {
                "user": self._account.pw_uid,
                "group": self._account.pw_gid,
                "extra_groups": [],
                "pass_fds": [handle],
            }
        try:
            with self._log.open("ab") as log:
                start = log.tell()
                done = subprocess.run(
                    [programs / program, *arguments],
                    input=script.encode(), stdout=log, stderr=log, env=environment, cwd="/", check=False, **switch,
                )  # fmt: skip
        finally:
            os.close(handle)
        if done.returncode:
            said = self._log.read_bytes()[start:].decode(errors="replace").strip()
            raise DatabaseError(f"The workspace's PostgreSQL server failed ({program}):\n{said[-800:]}")


def _server_account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root, so root runs it under another account."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "daemon", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise DatabaseError(
        "PostgreSQL cannot run as root, and there is no `postgres` account. Run Winnow as another user."
    )
