"""Bad nights. After each, the next run recovers by itself."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from tests.graphs import claim, graph_of, put, rows
from tests.miniature import make_project
from tests.pipeline.test_nights import NEW_REPORT, add, did_work, dvc

from winnow.database.connections import Database
from winnow.errors import DatabaseError
from winnow.graph.publishing import publish
from winnow.intake.store import withdrawn_hashes


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".dvc/tmp/rwlock", ""),
        (".dvc/tmp/rwlock", '{"write": {"build/settings": {"pid": 1, "cmd": "dvc repro"}}, "read": {}}'),
        ("dvc.lock", ""),
        ("dvc.lock", "schema: '2.0'\nstages:\n  prepare:\n    cm"),
    ],
)
def test_dvcs_own_files_may_be_cut_short_or_stale(backbone, tmp_path, name, content):
    project = make_project(tmp_path / "new", backbone)
    (project.workspace.root / name).parent.mkdir(exist_ok=True)
    (project.workspace.root / name).write_text(content)
    assert not project.run(stages=["prepare"]).failures


def test_a_stage_that_outlives_its_runner_still_keeps_other_writers_out(backbone, tmp_path):
    workspace = make_project(tmp_path / "new", backbone).workspace
    code = (
        "import sys, winnow.stages.prepare as stage, winnow.cli.main as cli\n"
        "stage.run = lambda workspace: print(flush=True) or sys.stdin.read()\n"
        "cli.main(['stage', 'prepare'])"
    )
    lent = os.environ | {"WINNOW_LOCK_HELD": str(workspace.root)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=workspace.root, env=lent, **pipes) as orphan:
        orphan.stdout.readline()
        with workspace.lock(wait=False) as had:
            assert not had
    with workspace.lock(wait=False) as had:
        assert had


def test_a_withdrawn_file_that_comes_back_as_a_document_stays_withdrawn_as_reports(backbone, tmp_path):
    project = make_project(tmp_path / "new", backbone)
    add(project, tmp_path / "a.csv", NEW_REPORT)
    project.withdraw("a.csv")
    project.add([tmp_path / "a.csv"], "documents")
    assert len(withdrawn_hashes(project.workspace)) == 1


def test_postgresql_killed_in_mid_publication_comes_back_with_the_old_graph(tmp_path):
    database = Database(tmp_path)
    try:
        put(database, claim("仓顶漏雨", "粮面受潮"))
        pid_file = database.server.folder / "postmaster.pid"
        server = psutil.Process(int(pid_file.read_text().split()[0]))
        with pytest.raises(DatabaseError), database.transaction() as connection:
            publish(connection, graph_of(claim("仓顶漏雨", "粮面受潮", 0.2)), set())
            family = [server, *server.children()]
            for process in family:
                process.kill()
            psutil.wait_procs(family, 2)
        # As after a restart of the machine, the server's process id is now another program's.
        with subprocess.Popen(["sleep", "60"]) as other:
            pid_file.write_text(pid_file.read_text().replace(str(server.pid), str(other.pid), 1))
            assert rows(database, "SELECT strength FROM causal_links") == [(0.9,)]
            assert other.poll() is None
            other.kill()
    finally:
        database.server.stop()


def test_a_publisher_that_is_killed_leaves_the_old_graph_and_no_lock(database):
    def publish_and_die():
        with database.transaction() as connection:
            publish(connection, graph_of(claim("仓顶漏雨", "粮面受潮", 0.2)), set())
            os.kill(os.getpid(), signal.SIGKILL)

    put(database, claim("仓顶漏雨", "粮面受潮"))
    killed = multiprocessing.get_context("fork").Process(target=publish_and_die)
    killed.start()
    killed.join()
    assert killed.exitcode == -signal.SIGKILL
    assert rows(database, "SELECT strength FROM causal_links") == [(0.9,)]
    put(database, claim("仓顶漏雨", "粮面受潮", 0.3))
    assert rows(database, "SELECT strength FROM causal_links") == [(0.3,)]


def test_after_a_kill_damage_and_dvc_gc_two_runs_at_once_publish_everything(project, tmp_path):
    workspace, scorer = project.workspace, project.registry("scorer")
    add(project, tmp_path / "july.csv", NEW_REPORT)
    run = [sys.executable, "-m", "winnow", "-C", workspace.root, "run"]
    with subprocess.Popen(run, start_new_session=True) as killed:
        while killed.poll() is None and "库房" not in _text(workspace.build / "reports.jsonl"):
            time.sleep(0.02)
        os.killpg(killed.pid, signal.SIGKILL)
    weights = scorer.path(scorer.live().version) / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"?")
    workspace.cache.write_bytes(b"not a database" * 100)
    dvc(project, "gc", "--workspace", "--force")

    both = [subprocess.Popen(run) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert project.causes("谷蠹大量繁殖")[0].strength > 0.5
    assert scorer.is_whole(scorer.live().version)
    assert did_work(project, project.status().last_run) == set()


def _text(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""
