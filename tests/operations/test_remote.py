"""Pushes to a DVC remote, which is a folder here. test_remote_s3.py has a real server."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tests.graphs import claim, put
from tests.miniature import command

import winnow
from winnow.errors import InputError
from winnow.operations import remote
from winnow.operations.remote import RemoteError, push, restore_remote
from winnow.pipeline.definition import read_stages
from winnow.release.registry import Decision


def point_at(project, url, *options):
    with (project.workspace.root / ".dvc" / "config").open("a") as config:
        config.writelines(f"{line}\n" for line in ("    remote = store", "['remote \"store\"']", f"    url = {url}"))
        config.writelines(f"    {option}\n" for option in options)
    return project


def dvc(project, *arguments):
    program = Path(sys.executable).with_name("dvc")
    subprocess.run([program, *arguments], cwd=project.workspace.root, check=True, capture_output=True)


def stored(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def with_report(project, text):
    (project.workspace.data / "reports" / "july.csv").write_text(f"text\n{text}\n", encoding="utf-8")
    return project


def check_restores(original, url, folder):
    """What was pushed gives the same data, graph and live model, with nothing to redo."""
    command("-C", folder, "restore", "--remote", url)
    restored = winnow.Project(folder)
    try:
        for query in ("SELECT * FROM reports ORDER BY id", "SELECT * FROM causal_links ORDER BY 1, 3, sign"):
            assert restored.sql(query).rows == original.sql(query).rows != []
        assert [path.name for path in folder.glob("runs/*/")] == [
            p.name for p in original.workspace.root.glob("runs/*/")
        ]
        stages = read_stages(restored.workspace.pipeline)
        outcomes = {(stages[each.stage].always, each.outcome) for each in restored.run().stages}
        assert outcomes == {(True, "ran"), (False, "unchanged")}
        unseen = [("墙边湿度上升", "豆象全部死亡")]
        assert restored.score(unseen) == original.score(unseen)
    finally:
        restored.database.server.stop()


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def pushed(tmp_path, store):
    project = with_report(point_at(winnow.init(tmp_path / "first", empty=True), store), "一")
    assert push(project.workspace)
    yield project
    project.database.server.stop()


def test_what_a_run_pushes_restores_the_workspace_even_after_dvc_has_collected_everything(project, store, tmp_path):
    done = command("-C", point_at(project, store).workspace.root, "run")
    assert f"Report: {max(project.workspace.root.glob('runs/*/report.html'))}" in done.stdout
    assert "Push to the remote" in done.stderr
    evidence = project.workspace.build / "evidence.jsonl"
    before = evidence.read_bytes()
    evidence.unlink()
    shutil.rmtree(project.workspace.root / ".dvc" / "cache")
    dvc(project, "pull", "build/evidence.jsonl")
    assert evidence.read_bytes() == before

    (project.workspace.root / "dvc.lock").unlink()
    dvc(project, "gc", "--workspace", "--cloud", "--force")
    assert not stored(store / "files")
    check_restores(project, store, tmp_path / "restored")


def test_a_rollback_from_python_is_pushed_and_a_failed_push_is_in_the_result(project, store):
    registry = point_at(project, store).registry("scorer")
    older = shutil.copytree(registry.path(registry.live().version), store.with_name("older"))
    (older / "note").write_text("another version")
    registry.record(Decision(registry.store(older), "promoted", ("for the test",)))
    assert not project.rollback().failures
    assert stored(store / "winnow" / "pushes")

    shutil.rmtree(store)
    store.touch()
    assert [failure.stage for failure in project.run().failures] == ["push"]


def test_with_no_remote_nothing_happens_and_dvc_is_not_even_imported(tmp_path):
    code = (
        "import sys, winnow; from winnow.operations.remote import push\n"
        f"print(push(winnow.init({str(tmp_path)!r}).workspace), 'dvc' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]


def test_only_what_changed_is_uploaded(pushed, store):
    put(pushed.database, claim("高温", "米象繁殖"))
    push(pushed.workspace)
    before = stored(store)
    push(with_report(pushed, "二").workspace)
    after = stored(store)
    assert before.items() <= after.items()
    # Beside the report go only the manifest and the list of this workspace's pushes.
    new = [path.read_text(encoding="utf-8") for path in after.keys() - before.keys()]
    assert len(new) == 3 and "text\n二\n" in new


def test_a_fresh_workspace_may_not_push_over_another_and_its_run_says_why(pushed, store, tmp_path):
    before = stored(store)
    fresh = point_at(winnow.init(tmp_path / "fresh"), store)
    # With nowhere to write its settings, the run stops at its first stage.
    fresh.workspace.build.mkdir()
    (fresh.workspace.build / "settings").touch()
    done = command("-C", fresh.workspace.root, "run", check=False)
    assert done.returncode == 1 and "Report: " in done.stdout
    assert "prepare failed" in done.stderr and "another workspace's" in done.stderr
    assert stored(store) == before


def test_a_restored_workspace_takes_the_remote_over(pushed, store, tmp_path):
    restore_remote(tmp_path / "second", str(store))
    assert push(with_report(winnow.Project(tmp_path / "second"), "二").workspace)
    with pytest.raises(RemoteError, match=r"\(number 2\) is another workspace's"):
        push(pushed.workspace)


def test_an_earlier_push_can_be_restored_and_does_not_take_over(pushed, store, tmp_path):
    push(with_report(pushed, "二").workspace)
    restore_remote(tmp_path / "earlier", str(store), 1)
    assert "一" in (tmp_path / "earlier" / "data" / "reports" / "july.csv").read_text(encoding="utf-8")
    assert not push(winnow.Project(tmp_path / "earlier").workspace)


def test_a_push_that_is_spoilt_midway_leaves_the_last_one_and_can_be_repeated(pushed, store, tmp_path, monkeypatch):
    upload = remote._Store.upload

    def edited_meanwhile(self, sources):
        with_report(pushed, "三")
        return upload(self, sources)

    with monkeypatch.context() as patch:
        patch.setattr(remote._Store, "upload", edited_meanwhile)
        with pytest.raises(InputError, match="changed during the push"):
            push(with_report(pushed, "二").workspace)
    assert len(stored(store / "winnow" / "pushes")) == 1
    assert push(with_report(pushed, "二").workspace)
    restore_remote(tmp_path / "second", str(store))
    assert "二" in (tmp_path / "second" / "data" / "reports" / "july.csv").read_text(encoding="utf-8")


def test_a_remote_that_cannot_be_used_is_named_in_one_message(store, tmp_path):
    store.write_text("a file, not a folder")
    with pytest.raises(RemoteError, match=r"The push failed: .*store"):
        push(point_at(winnow.init(tmp_path / "first"), store).workspace)
    with pytest.raises(InputError, match="holds no push"):
        restore_remote(tmp_path / "second", str(tmp_path / "nowhere"))
    with pytest.raises(InputError, match="may hold no secret"):
        restore_remote(tmp_path / "second", f"local://me:opensesame@{tmp_path}")
    assert "remote" not in (tmp_path / "second" / ".dvc" / "config").read_text()
