"""`winnow up`, short of starting Airflow: test_scheduler.py does that."""

import socket
import stat
import time
from contextlib import closing

import psutil
import psycopg2
import pytest
from filelock import FileLock
from tests.miniature import command, configure

import winnow
from winnow.operations.airflow.home import DATABASE_VARIABLE, AirflowHome
from winnow.operations.airflow.processes import Child

STUBBORN = """
import signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
print(subprocess.Popen(["sleep", "60"], start_new_session=True).pid, flush=True)
time.sleep(60)
"""


@pytest.fixture
def depot(tmp_path):
    project = winnow.init(tmp_path / "depot", empty=True)
    yield project
    project.database.server.stop()


def refusal(project, *options):
    done = command("-C", project.workspace.root, "up", *options, check=False)
    assert done.returncode == 1
    assert not project.database.exists
    return done.stderr


def test_a_taken_port_a_second_instance_and_a_bad_schedule_are_refused_before_anything_starts(depot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(depot, "--port", port)
    with FileLock(AirflowHome(depot.workspace).folder / "up.lock"):
        assert "already running" in refusal(depot)
    configure(depot, schedule={"training": "nightly"})
    assert "schedule.training" in refusal(depot)


def test_the_password_is_made_once_and_only_its_owner_can_read_it(depot):
    home = AirflowHome(depot.workspace)
    assert len(home.password()) >= 20
    assert AirflowHome(depot.workspace).password() == home.password()
    assert stat.S_IMODE((home.folder / "passwords.json").stat().st_mode) == 0o600


def test_airflow_stays_on_loopback_in_a_database_that_the_read_only_role_cannot_open(depot, monkeypatch):
    monkeypatch.setenv("AIRFLOW__API__HOST", "0.0.0.0")
    monkeypatch.delenv(DATABASE_VARIABLE, raising=False)
    home = AirflowHome(depot.workspace)
    environment = home.environment(8080, depot.database.server)
    assert environment == home.environment(8080, depot.database.server)
    assert environment["AIRFLOW__API__HOST"] == "127.0.0.1"
    with closing(psycopg2.connect(environment[DATABASE_VARIABLE].replace("+psycopg2", ""))) as connection:
        assert connection.info.dbname == "airflow"
    with pytest.raises(psycopg2.OperationalError, match="permission denied"):
        psycopg2.connect(depot.database.reader_dsn(), dbname="airflow")


def test_stopping_a_child_ends_its_descendants_even_if_they_ignore_the_request(tmp_path):
    (tmp_path / "stubborn.py").write_text(STUBBORN)
    log = tmp_path / "log"
    with log.open("wb") as file:
        child = Child(["stubborn"], {"PYTHONPATH": str(tmp_path), "PATH": "/usr/bin:/bin"}, file)
    while not log.read_text().endswith("\n"):
        time.sleep(0.02)
    grandchild = psutil.Process(int(log.read_text()))
    child.stop(grace_seconds=0.2)
    assert child.process.returncode == -9
    assert not psutil.wait_procs([grandchild], timeout=2)[1] or grandchild.status() == psutil.STATUS_ZOMBIE
