"""Four nights under `winnow up`: the real scheduler, on PostgreSQL. Set WINNOW_TEST_SCHEDULER=1 to run it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import psutil
import pytest
from tests.miniature import configure, make_project, pairs, write_pairs
from tests.operations.webhook import webhook

from winnow.pipeline.definition import read_stages, stages_of

pytestmark = pytest.mark.skipif(not os.environ.get("WINNOW_TEST_SCHEDULER"), reason="set WINNOW_TEST_SCHEDULER=1")
DAGS = ("winnow_graph", "winnow_training")


class Airflow:
    def __init__(self, address, user, password):
        self.client = httpx.Client(base_url=address, timeout=60, trust_env=False)
        token = self.client.post("/auth/token", json={"username": user, "password": password}).json()["access_token"]
        self.client.headers["Authorization"] = f"Bearer {token}"
        self._seen = set()

    def get(self, path):
        return self.client.get(f"/api/v2/{path}").raise_for_status().json()

    def trigger(self, dag):
        self.client.post(f"/api/v2/dags/{dag}/dagRuns", json={"logical_date": None}).raise_for_status()

    def tasks(self, run):
        found = self.get(f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}/taskInstances?limit=100")
        return {each["task_id"].rpartition(".")[2]: each for each in found["task_instances"]}

    def night(self):
        """Wait until both DAGs have run and all is quiet. Returns the new runs, oldest first."""
        deadline, quiet = time.monotonic() + 1500, 0
        while quiet < 3:
            assert time.monotonic() < deadline
            time.sleep(2)
            runs = [run for run in self.get("dags/~/dagRuns?order_by=id")["dag_runs"] if _key(run) not in self._seen]
            ended = all(run["state"] in ("success", "failed") for run in runs)
            quiet = quiet + 1 if ended and {run["dag_id"] for run in runs} >= set(DAGS) else 0
        self._seen |= set(map(_key, runs))
        print(*(f"{run['dag_id']} {run['run_type']} {run['state']} {run['duration']:.0f} s" for run in runs), sep="; ")
        return runs

    def another_night(self):
        for dag in DAGS:
            self.trigger(dag)
        return self.night()


def _key(run):
    return run["dag_id"], run["dag_run_id"]


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def redone(project):
    stages = read_stages(project.workspace.pipeline)
    night = project.status().last_run.stages
    assert [each.stage for each in night] == list(stages_of(stages, "grain"))
    return {each.stage for each in night if each.outcome != "unchanged" and not stages[each.stage].always}


def add_report(project, path, text):
    path.write_text(f"text\n{text}\n", encoding="utf-8")
    project.add([path])


@pytest.fixture
def hook(monkeypatch):
    with webhook(monkeypatch) as server:
        yield server


@pytest.fixture
def running(backbone, tmp_path, hook):
    project = make_project(tmp_path / "粮库 workspace", backbone)
    soon = datetime.now(ZoneInfo(project.workspace.settings.schedule.timezone)) + timedelta(minutes=3)
    configure(project, schedule=dict.fromkeys(("graph", "training"), f"{soon.minute} {soon.hour} * * *"))
    site, airflow = free_ports()
    arguments = ["-C", project.workspace.root, "up", "--port", site, "--airflow-port", airflow]
    started = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "winnow", *map(str, arguments)], stdout=subprocess.PIPE, text=True
    ) as up:
        try:
            printed = dict(up.stdout.readline().strip().split(maxsplit=1) for _ in range(3))
            print(f"Started in {time.monotonic() - started:.0f} s")
            yield project, up, printed
        finally:
            up.terminate()
            up.wait(120)
            project.database.server.stop()


def test_four_nights(running, hook, tmp_path):
    project, up, printed = running
    airflow = Airflow(printed["Airflow"], *printed["Login"].split(" / "))
    assert httpx.get(f"{printed['Site']}/health", trust_env=False).is_success
    assert httpx.get(f"{printed['Airflow']}/api/v2/dags", trust_env=False).status_code == 401

    # The clock starts the first night, and the promotions have the graph rebuilt.
    runs = airflow.night()
    assert {run["state"] for run in runs} == {"success"}
    assert [run["run_type"] for run in runs[:3]] == ["scheduled", "scheduled", "asset_triggered"]
    live = project.registry("scorer").live().version
    [link] = project.causes("玉米象大量繁殖")
    assert (link.strength > 0.5, link.model_version) == (True, live)
    assert {"train_extractor", "train_scorer", "score"} <= redone(project)
    listening = set()
    for member in family(up):
        with suppress(psutil.NoSuchProcess):
            listening |= {each.laddr.ip for each in member.net_connections() if each.status == "LISTEN"}
    assert listening == {"127.0.0.1"}

    # Nothing changed.
    runs = airflow.another_night()
    assert [run["state"] for run in runs] == ["success"] * 2
    assert {each["state"] for run in runs for each in airflow.tasks(run).values()} == {"success"}
    assert redone(project) == set()
    assert hook.received == []

    # Poisoned labels, and a new report.
    poisoned = [
        replace(pair, cause=pair.edited_cause, edited_cause=pair.cause) if pair.split == "train" else pair
        for pair in pairs()
    ]
    write_pairs(project.workspace.data / "pairs" / "starter" / "pairs.csv", poisoned)
    add_report(project, tmp_path / "july.csv", "库房湿度上升导致谷蠹大量繁殖。")
    graph, training = airflow.another_night()
    assert (graph["state"], training["state"]) == ("success", "success")
    assert airflow.tasks(training)["gate_scorer_verdict"]["state"] == "skipped"
    assert "was refused" in training["note"]
    assert project.causes("谷蠹大量繁殖")[0].model_version == live
    [alert] = hook.received
    assert alert["event"] == "refused" and "accuracy" in alert["cause"]

    # A broken report file and a broken pairs file, beside a good report.
    hook.received.clear()
    (project.workspace.data / "reports" / "august.xlsx").write_bytes(b"PK\x03\x04 cut short")
    (project.workspace.data / "pairs" / "mine.csv").write_text("cause,effect,label\na,b,maybe\n")
    add_report(project, tmp_path / "september.csv", "墙边低温抑制麦蛾大量繁殖。")
    graph, training = airflow.another_night()
    assert (graph["state"], training["state"]) == ("success", "failed")
    assert "august.xlsx" in graph["note"]
    broken = airflow.tasks(training)["validate_pairs"]
    assert (broken["state"], broken["try_number"]) == ("failed", 1)
    assert project.controls("麦蛾大量繁殖")[0].model_version == live
    assert sum("august.xlsx" in alert["title"] for alert in hook.received) == 1
    assert ["mine.csv" in alert["cause"] for alert in hook.received if alert["event"] == "failed"] == [True]
    assert "refused" not in {alert["event"] for alert in hook.received}
    assert [airflow.get(f"dags/{dag}/dagVersions")["total_entries"] for dag in DAGS] == [1, 1]

    # Ctrl-C while a task waits for the lock leaves no process behind.
    with project.workspace.lock():
        airflow.trigger(DAGS[0])
        deadline = time.monotonic() + 120
        while not any("winnow.operations.airflow.step" in member.cmdline() for member in family(up)):
            assert time.monotonic() < deadline
            time.sleep(1)
        members, started = family(up), time.monotonic()
        up.send_signal(signal.SIGINT)
        time.sleep(1)
    assert up.wait(120) == 0
    print(f"Stopped in {time.monotonic() - started:.0f} s")
    assert [member for member in members if member.is_running() and member.status() != "zombie"] == []
    assert project.database.server.socket_folder() is None
