"""Airflow's home within a workspace, and its configuration for one machine."""

import json
import os
import secrets
from pathlib import Path
from urllib.parse import quote

from winnow.database.server import OWNER, PrivateServer
from winnow.workspace import Workspace

HOST = "127.0.0.1"
USER = "admin"
DATABASE_VARIABLE = "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"
_DATABASE = "airflow"
_CHATTY_LOGGERS = ("http.access", "airflow.models.dag", "airflow.serialization.definitions.dag")
_TUNING = {
    "CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
    "CORE__PARALLELISM": "4",
    "CORE__HOSTNAME_CALLABLE": "socket.gethostname",
    # Training takes every core, and the API server then answers slowly.
    "WORKERS__EXECUTION_API_TIMEOUT": "30",
    "API__INSTANCE_NAME": "Winnow",
    "API__DEFAULT_WRAP": "True",
    "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "60",
    # Left running for months, these two would fill the logs with lines about nothing.
    "DAG_PROCESSOR__PRINT_STATS_INTERVAL": "0",
    "LOGGING__NAMESPACE_LEVELS": " ".join(f"{name}=WARNING" for name in _CHATTY_LOGGERS),
    "LOGGING__COLORED_CONSOLE_LOG": "False",
}


class AirflowHome:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.folder = workspace.state / "airflow"
        self.logs = self.folder / "logs"
        self._passwords = self.folder / "passwords.json"
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self.logs.mkdir(exist_ok=True)

    def password(self) -> str:
        """Made once. Airflow would make it itself, but in a file that every account can read, and log it."""
        self._passwords.touch(mode=0o600)
        self._passwords.chmod(0o600)
        known = json.loads(self._passwords.read_bytes() or "{}")
        if USER not in known:
            known[USER] = secrets.token_urlsafe(15)
            self._passwords.write_text(json.dumps(known) + "\n")
        return str(known[USER])

    def environment(self, port: int, server: PrivateServer) -> dict[str, str]:
        """The caller's AIRFLOW__ variables override the tuning, but not where Airflow listens or who may log in."""
        address = f"http://{HOST}:{port}"
        fixed: dict[str, str | int | Path] = {
            "CORE__DAGS_FOLDER": self._workspace.root / "dags",
            "CORE__LOAD_EXAMPLES": "False",
            "CORE__EXECUTOR": "LocalExecutor",
            "CORE__EXECUTION_API_SERVER_URL": f"{address}/execution/",
            "CORE__SIMPLE_AUTH_MANAGER_USERS": f"{USER}:admin",
            "CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
            "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": self._passwords,
            "LOGGING__BASE_LOG_FOLDER": self.logs,
            "API__HOST": HOST,
            "API__PORT": port,
            "API__BASE_URL": address,
        }
        bypassed = ",".join(filter(None, (os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), HOST)))
        return {
            **{f"AIRFLOW__{name}": value for name, value in _TUNING.items()},
            **os.environ,
            **{f"AIRFLOW__{name}": str(value) for name, value in fixed.items()},
            "AIRFLOW_HOME": str(self.folder),
            DATABASE_VARIABLE: os.environ.get(DATABASE_VARIABLE) or _private_url(server),
            "WINNOW_WORKSPACE": str(self._workspace.root),
            "no_proxy": bypassed,
            "NO_PROXY": bypassed,
        }


def _private_url(server: PrivateServer) -> str:
    return f"postgresql+psycopg2://{OWNER}@/{_DATABASE}?host={quote(server.add_database(_DATABASE))}&port=5432"
