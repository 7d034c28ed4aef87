"""Real parts at a small size: a tiny transformer, a workspace around it, and PostgreSQL."""

import shutil
from contextlib import contextmanager

import pytest

from winnow import Project
from winnow.bundled_files import BUNDLED
from winnow.database.connections import Database
from winnow.settings import load_settings

from .hooks.switches import offline
from .miniature import make_backbone, make_project
from .news_world import make_backbones, make_news_project


@pytest.fixture(autouse=True)
def _no_outside_database(monkeypatch):
    monkeypatch.delenv("WINNOW_DATABASE_URL", raising=False)


@pytest.fixture(scope="session")
def settings():
    return load_settings(BUNDLED / "params.yaml")


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return make_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("WINNOW_DATABASE_URL", raising=False)
        database = Database(tmp_path_factory.mktemp("database"))
    yield database
    database.server.stop()


@pytest.fixture
def database(_server):
    """A migrated database that holds nothing."""
    with _server.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'winnow'")
        tables = {name for (name,) in cursor} - {"migrations", "reader_login"}
        cursor.execute(f"TRUNCATE {', '.join(f'winnow.{name}' for name in tables)}")
        cursor.execute("INSERT INTO winnow.live DEFAULT VALUES")
    return _server


@pytest.fixture(scope="session")
def trained(tmp_path_factory, backbone):
    """A workspace after its first run. Tests only read it; those that change things take `project`."""
    with _first_run(lambda: make_project(tmp_path_factory.mktemp("trained") / "粮库 workspace", backbone)) as project:
        yield project


@pytest.fixture
def project(trained, tmp_path):
    """A private copy of the trained workspace."""

    trained.database.server.stop()
    copy = Project(shutil.copytree(trained.workspace.root, tmp_path / "copy"))
    yield copy
    copy.database.server.stop()


@pytest.fixture(scope="session")
def news_backbones(tmp_path_factory):
    return make_backbones(tmp_path_factory.mktemp("news backbones"))


@pytest.fixture(scope="session")
def news(tmp_path_factory, news_backbones):
    """A workspace after its first `run news`. Tests only read it."""
    folder = tmp_path_factory.mktemp("news") / "workspace"
    with _first_run(lambda: make_news_project(folder, *news_backbones), "news") as project:
        yield project


@contextmanager
def _first_run(make, line="grain"):
    """Its stages have no network, and what they try is noted beside the workspace."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("WINNOW_DATABASE_URL", raising=False)
        project = make()
        for name, value in offline(project.workspace.root.with_name("network.log")).items():
            patch.setenv(name, value)
        run = project.run(line=line)
    assert not run.failures
    yield project
    project.database.server.stop()
