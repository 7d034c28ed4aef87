"""Whole runs that are killed or run out of disk. They take minutes, so they need WINNOW_TEST_FAULTS=1."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from tests.hooks.switches import killing_each_stage_once
from tests.miniature import command, make_project
from tests.news_world import make_news_project
from tests.pipeline.test_nights import NEW_REPORT, add

from winnow import Project
from winnow.pipeline.definition import read_stages, stages_of
from winnow.release.registry import MODELS

pytestmark = pytest.mark.skipif(not os.environ.get("WINNOW_TEST_FAULTS"), reason="set WINNOW_TEST_FAULTS=1")
LINKS = "SELECT cause, effect, sign, strength, reports FROM causal_links ORDER BY 1, 2, 3"


def run_with_each_stage_killed(project, line, marks):
    marks.mkdir()
    stages = stages_of(read_stages(project.workspace.pipeline), line)
    run = [sys.executable, "-m", "winnow", "-C", project.workspace.root, "run", line]
    environment = os.environ | killing_each_stage_once(marks)
    ends = [subprocess.call(run, env=environment, start_new_session=True) for _ in range(len(stages) + 1)]
    assert ends == [-signal.SIGKILL] * len(stages) + [0]
    assert {mark.name for mark in marks.iterdir()} == set(stages)
    for kind in MODELS[line]:
        assert [each.verdict for each in project.registry(kind).decisions()] == ["promoted"]


def test_a_kill_in_each_grain_stage_ends_in_the_graph_of_an_unbroken_run(trained, backbone, tmp_path):
    project = make_project(tmp_path / "workspace", backbone)
    try:
        run_with_each_stage_killed(project, "grain", tmp_path / "marks")
        assert project.sql(LINKS).rows == trained.sql(LINKS).rows != []
    finally:
        project.database.server.stop()


def test_a_kill_in_each_news_stage_ends_in_a_summariser_that_serves(news_backbones, tmp_path):
    project = make_news_project(tmp_path / "workspace", *news_backbones)
    run_with_each_stage_killed(project, "news", tmp_path / "marks")
    articles = [{"title": "The mayor opposes tax plan", "text": f"The mayor criticized the tax plan on {day}."} for day in ("Monday", "Friday")]  # fmt: skip
    assert "mayor" in project.neutralize([articles])[0].summary


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160m", "winnow-test", disk], check=False).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("free_kilobytes", [0, 40, 160])
def test_a_full_disk_fails_with_its_cause_and_the_next_run_loses_nothing(trained, small_disk, tmp_path, free_kilobytes):
    trained.database.server.stop()
    project = Project(shutil.copytree(trained.workspace.root, small_disk / "workspace"))
    try:
        project.run()
        add(project, tmp_path / "july.csv", NEW_REPORT + "".join(f"第{n}次检查，库房湿度上升导致谷蠹大量繁殖。\n" for n in range(150)))  # fmt: skip
        ballast = small_disk / "ballast"
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(2**20))
        os.truncate(ballast, ballast.stat().st_size - 1024 * free_kilobytes)

        failed = command("-C", project.workspace.root, "run", check=False)
        assert failed.returncode == 1
        assert "No space left" in failed.stderr or "disk is full" in failed.stderr
        ballast.unlink()
        assert project.causes("玉米象大量繁殖")
        command("-C", project.workspace.root, "run")
        assert project.sql("SELECT count(*) FROM reports").rows == [(151,)]
        assert project.causes("谷蠹大量繁殖")[0].strength > 0.5
        assert project.registry("scorer").decisions() == trained.registry("scorer").decisions()
    finally:
        project.database.server.stop()
