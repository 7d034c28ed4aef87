"""Backups, and what every restore guarantees."""

import hashlib
import json
import os
import shutil
from zipfile import ZipFile

import pytest
from tests.graphs import claim, put, rows
from tests.miniature import command

import winnow
from winnow.bundled_files import BUNDLED
from winnow.database import migrations
from winnow.database.connections import Database
from winnow.errors import InputError
from winnow.graph.corrections import judge
from winnow.graph.queries import LinkId
from winnow.intake.store import withdraw, withdrawn_hashes
from winnow.operations.backup.archive import back_up, restore_archive
from winnow.pipeline.definition import read_stages
from winnow.web.accounts import Accounts

LINKS = "SELECT * FROM causal_links ORDER BY cause_id, effect_id, sign"


@pytest.fixture
def source(tmp_path):
    """A workspace that has files but has never run."""
    project = winnow.init(tmp_path / "source", empty=True)
    (project.workspace.data / "reports" / "july.csv").write_text("text\n高温导致米象繁殖。\n", encoding="utf-8")
    yield project
    project.database.server.stop()


@pytest.fixture
def target(tmp_path):
    yield tmp_path / "target"
    if (tmp_path / "target" / "state").exists():
        Database(tmp_path / "target" / "state").server.stop()


@pytest.fixture
def saved(source, tmp_path):
    back_up(source.workspace, tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def rewrite(file, members=(), **changes):
    with ZipFile(file) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()} | dict(members)
    contents["manifest.json"] = json.dumps(json.loads(contents["manifest.json"]) | changes)
    with ZipFile(file, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def execute(database, statements):
    with database.transaction() as connection, connection.cursor() as cursor:
        cursor.execute(statements)
        return cursor.fetchall() if cursor.description else None


def use_migrations(monkeypatch, folder, extra):
    """Stand in for a later release, which has one more migration."""
    shutil.copytree(BUNDLED / "sql", folder / "sql")
    (folder / "sql" / "migrations" / "9000_later.sql").write_text(extra)
    monkeypatch.setattr(migrations, "BUNDLED", folder)


def test_a_restored_workspace_has_the_same_graph_and_nothing_to_redo(project, target, tmp_path):
    [wrong] = project.controls("玉米象大量繁殖")
    with project.database.transaction() as connection:
        judge(connection, LinkId(wrong.cause_id, wrong.effect_id, wrong.sign), "misread", "甲")
    Accounts(project.database).add("甲", "editor", "a long password")
    [report] = project.workspace.root.glob("runs/*/report.html")
    links = project.sql(LINKS).rows
    command("-C", project.workspace.root, "backup", tmp_path / "all.zip")
    command("-C", target, "restore", tmp_path / "all.zip")

    restored = winnow.Project(target)
    assert links and restored.sql(LINKS).rows == links
    assert (target / report.relative_to(project.workspace.root)).read_bytes() == report.read_bytes()
    assert restored.registry("scorer").decisions() == project.registry("scorer").decisions()
    assert restored.sql("SELECT action, made_by FROM corrections").rows == [("misread", "甲")]
    assert Accounts(restored.database).verify("甲", "a long password")
    assert restored.status().last_run == project.status().last_run
    assert any(restored.workspace.backbones.glob("*/model.safetensors"))

    stages = read_stages(restored.workspace.pipeline)
    outcomes = {(stages[each.stage].always, each.outcome) for each in restored.run().stages}
    assert outcomes == {(True, "ran"), (False, "unchanged")}
    assert restored.sql(LINKS).rows == links


def test_event_ids_and_tables_that_nobody_listed_come_back(source, target, tmp_path, monkeypatch):
    later = """
        CREATE TABLE winnow.writers (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text);
        CREATE TABLE winnow.a_notes (writer integer REFERENCES winnow.writers, note text);
    """
    use_migrations(monkeypatch, tmp_path / "release", later)
    notes = [(1, '两行\n\\.\n"引号"'), (1, ""), (1, None)]
    with source.database.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("INSERT INTO winnow.writers (name) VALUES ('甲')")
        cursor.executemany("INSERT INTO winnow.a_notes VALUES (%s, %s)", notes)
    put(source.database, claim("漏雨", "结露", file="old"))
    put(source.database, claim("高温", "米象繁殖"), withdrawn=["old"])
    back_up(source.workspace, tmp_path / "all.zip")
    restore_archive(target, tmp_path / "all.zip")

    restored = winnow.Project(target).database
    assert execute(restored, "SELECT * FROM winnow.a_notes") == notes
    assert execute(restored, "INSERT INTO winnow.writers (name) VALUES ('乙') RETURNING id") == [(2,)]
    for database in (source.database, restored):
        put(database, claim("高湿", "霉变"), claim("高温", "米象繁殖"), claim("漏雨", "结露"))
    assert rows(restored, LINKS) == rows(source.database, LINKS)

    [(password,)] = execute(source.database, "SELECT password FROM winnow.reader_login")
    with ZipFile(tmp_path / "all.zip") as archive:
        assert not any(password.encode() in archive.read(name) for name in archive.namelist())


def test_a_backup_from_an_older_release_opens_through_the_migrations(source, target, tmp_path, monkeypatch):
    put(source.database, claim("高温", "米象繁殖"))
    links = rows(source.database, LINKS)
    back_up(source.workspace, tmp_path / "old.zip")
    rewrite(tmp_path / "old.zip", release="0.0.1")
    later = "ALTER TABLE winnow.event_ids ADD twice bigint; UPDATE winnow.event_ids SET twice = 2 * event_id"
    use_migrations(monkeypatch, tmp_path / "release", later)
    restore_archive(target, tmp_path / "old.zip")

    restored = winnow.Project(target).database
    assert rows(restored, LINKS) == links
    assert execute(restored, "SELECT DISTINCT twice FROM winnow.event_ids ORDER BY 1") == [(2,), (4,)]


def test_files_come_back_as_they_were_and_secrets_stay_behind(source, target, tmp_path):
    root = source.workspace.root
    kept = ["replies/ab/1.json", "inbox/reports/f/八月.csv", os.fsdecode("data/reports/九月.csv".encode("gb18030"))]
    for name in (*kept, ".env", ".dvc/config.local", "state/passwords.json"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"# {len(name)}")
    shutil.rmtree(root / "data" / "pairs" / "starter")
    withdraw(source.workspace, "0123456789ab")
    back_up(source.workspace, tmp_path / "all.zip")
    winnow.init(target)
    manifest = restore_archive(target, tmp_path / "all.zip")

    assert all((target / name).read_bytes() == (root / name).read_bytes() for name in kept)
    assert {name.partition("/")[0] for name in manifest.files} == {"params.yaml", "data", "inbox", "replies"}
    assert withdrawn_hashes(winnow.Project(target).workspace) == {"0123456789ab"}
    assert not any((target / "data" / "pairs").iterdir()) and not any((target / "data" / "examples").iterdir())
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["data/reports/mine.csv", "data/pairs/starter/basics.tsv", "models/scorer/x.json"])
def test_restoring_over_files_is_refused(saved, target, name):
    winnow.init(target)
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (target / name).write_text("mine")
    with pytest.raises(InputError, match=f"already holds data .{name}"):
        restore_archive(target, saved)
    assert (target / name).read_text() == "mine"
    assert not (target / "data" / "reports" / "july.csv").exists()


def test_restoring_over_a_database_in_use_is_refused(saved, target, database, monkeypatch):
    put(database, claim("高温", "米象繁殖"))
    monkeypatch.setenv("WINNOW_DATABASE_URL", f"host={database.server.socket_folder()} port=5432 user=winnow")
    with pytest.raises(InputError, match="database already holds data"):
        restore_archive(target, saved)
    assert len(rows(database, LINKS)) == 1


@pytest.mark.parametrize("name", ["../out", "data/../../out", "{tmp}/out", ".winnow/run", "dags/out.py", "data"])
def test_an_archive_can_write_nothing_but_live_state(saved, target, tmp_path, name):
    name = name.format(tmp=tmp_path)
    rewrite(saved, {name: b"x"}, files={name: hashlib.sha256(b"x").hexdigest()})
    with pytest.raises(InputError, match="no part of a workspace's state"):
        restore_archive(target, saved)
    assert not target.exists() and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "change", [{"release": "999.0"}, {"format": 999, "files": "another shape"}, {"database": {"migrations": [9999]}}]
)
def test_a_backup_from_a_newer_release_is_refused(saved, target, change):
    rewrite(saved, **change)
    with pytest.raises(InputError, match="newer release"):
        restore_archive(target, saved)


def test_a_damaged_backup_restores_nothing(saved, target):
    rewrite(saved, {"data/reports/july.csv": b"other"})
    with pytest.raises(InputError, match=r"july\.csv is damaged"):
        restore_archive(target, saved)
    assert not any((target / "data" / "reports").iterdir())

    saved.write_bytes(saved.read_bytes()[:-100])
    assert "is damaged, or is not a backup" in command("-C", target, "restore", saved, check=False).stderr


def test_a_backup_replaces_only_a_backup_and_stays_out_of_live_state(source, saved, tmp_path):
    assert back_up(source.workspace, saved).files
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="is not a backup"):
        back_up(source.workspace, tmp_path / "notes.txt")
    with pytest.raises(InputError, match="part of the next backup"):
        back_up(source.workspace, source.workspace.data / "all.zip")
