"""What an earlier release stored must open whole. Each archive here is such a workspace, and never changes."""

import json
import tarfile
from pathlib import Path

import pytest
from tests.formats.write import CLAIMS, PASSWORD, client, views
from tests.news_world import stories

from winnow import Project, restore
from winnow.intake.store import withdrawn_hashes
from winnow.operations.history import record_run
from winnow.pipeline.definition import read_stages
from winnow.records import Mention
from winnow.web.accounts import Accounts
from winnow.workspace import FORMAT

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def kept(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def assert_whole(project, kept):
    expected = json.loads((kept / "expected.json").read_bytes())
    assert all(expected["views"].values())
    assert views(project) == expected["views"]
    assert Accounts(project.database).verify("甲", PASSWORD)
    assert len(withdrawn_hashes(project.workspace)) == 1
    assert [model.last_decision.verdict for model in project.status().models] == ["promoted"] * 3
    assert project.score(CLAIMS) == pytest.approx(expected["strengths"], abs=0.05)


def test_todays_format_has_an_archive():
    assert f"{FORMAT}.tar.xz" in [path.name for path in ARCHIVES]


def test_a_workspace_opens_in_place_serves_and_publishes_again(kept):
    project = Project(kept / "workspace")
    project.workspace.cache.rename(kept / "cache.sqlite")
    try:
        client("psql", project, "--quiet", "--file", kept / "database.sql", "--output", kept / "psql.log")
        assert_whole(project, kept)
        assert project.extract(["粮仓湿度上升导致米象大量繁殖。"]) == [[Mention("粮仓湿度上升", "米象大量繁殖")]]
        assert "governor" in project.neutralize([stories()[0].articles])[0].summary

        (kept / "cache.sqlite").replace(project.workspace.cache)
        before, stages = views(project), read_stages(project.workspace.pipeline).values()
        run = project.run(stages=[stage.name for stage in stages if stage.group in ("prepare", "graph")])
        assert not run.failures
        assert record_run(project.workspace, run).is_file()
        assert {name: rows for name, rows in views(project).items() if rows != before[name]}.keys() <= {"causal_links"}
    finally:
        project.database.server.stop()


def test_a_backup_restores(kept):
    project = restore(kept / "restored", kept / "backup.zip")
    try:
        assert_whole(project, kept)
    finally:
        project.database.server.stop()
