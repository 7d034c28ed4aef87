import os
import pwd
import shutil
import signal
import subprocess
import time
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
from psycopg2.extensions import make_dsn
from tests.graphs import claim, put, rows

from winnow.database.connections import Database
from winnow.database.server import find_programs
from winnow.errors import DatabaseError


@pytest.fixture
def private(tmp_path):
    database = Database(tmp_path / ("很长的 路径" * 12) / "state")
    put(database, claim("仓顶漏雨", "粮面受潮"))
    yield database
    database.server.stop()


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM reports RETURNING id",
        "COMMIT; BEGIN READ WRITE; DELETE FROM reports RETURNING id",
        "COMMIT; BEGIN READ WRITE; CREATE TABLE public.mine (a int); SELECT 1",
        "RESET ROLE; SET ROLE winnow; SELECT 1",
        "SELECT * FROM winnow.reader_login",
        "SELECT pg_read_file('PG_VERSION')",
    ],
)
def test_the_reader_can_neither_write_nor_look_behind_the_views(database, query):
    with pytest.raises(DatabaseError, match=r"permission denied|read-only"):
        rows(database, query)


def test_a_query_cannot_lift_its_time_limit(database):
    with pytest.raises(DatabaseError, match=r"stopped after 0\.2 s"):
        database.query_as_reader("SET statement_timeout = 0; SELECT pg_sleep(60)", 0.2)


def test_winnows_own_questions_have_a_time_limit_too(database):
    with pytest.raises(DatabaseError, match=r"stopped after 0\.2 s"), database.questions(0.2) as connection:
        connection.cursor().execute("SELECT pg_sleep(60)")


def test_every_staff_view_and_column_is_documented(database):
    found = rows(
        database,
        "SELECT relname, attname, obj_description(c.oid) IS NOT NULL AND col_description(c.oid, attnum) IS NOT NULL"
        " FROM pg_class c JOIN pg_attribute ON attrelid = c.oid WHERE relnamespace = 'public'::regnamespace",
    )
    assert {"reports", "events", "event_wordings", "causal_links", "evidence"} <= {view for view, _, _ in found}
    assert [row for row in found if not row[2]] == []


def test_the_private_server_has_no_port_and_lets_no_other_user_in(database):
    socket = Path(database.server.socket_folder())
    assert rows(database, "SHOW listen_addresses") == [("",)]
    assert socket.stat().st_mode & 0o077 == 0
    if os.geteuid() == 0:
        # Even the account that the server runs under, which can enter the folder, is turned away.
        for user in (pwd.getpwnam("nobody").pw_uid, socket.stat().st_uid):
            login = [find_programs() / "psql", "-h", socket, "-U", "winnow", "-c", "SELECT 1"]
            done = subprocess.run(login, user=user, cwd="/", capture_output=True, text=True, check=False)
            assert "Permission denied" in done.stderr or "Peer authentication failed" in done.stderr


def test_a_killed_server_comes_back_with_its_data(private):
    process = int((private.server.folder / "postmaster.pid").read_text().split()[0])
    os.kill(process, signal.SIGQUIT)
    while (private.server.folder / "postmaster.pid").exists():
        time.sleep(0.05)
    assert rows(private, "SELECT effect FROM causal_links") == [("粮面受潮",)]


def test_a_copy_of_a_workspace_does_not_write_to_the_original(private, tmp_path):
    with private.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
    copy = Database(shutil.copytree(private.server.folder.parent, tmp_path / "copy"))
    try:
        put(copy, claim("仓顶漏雨", "粮面受潮", 0.1))
    finally:
        copy.server.stop()
    assert rows(private, "SELECT strength FROM causal_links") == [(0.9,)]


def test_a_database_of_a_newer_release_is_refused(private):
    with private.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("INSERT INTO winnow.migrations VALUES (9999)")
    with pytest.raises(DatabaseError, match="newer release"):
        rows(Database(private.server.folder.parent), "SELECT 1")


def test_a_database_url_is_used_with_password_logins_and_an_owner_who_is_no_superuser(private, tmp_path, monkeypatch):
    socket = private.server.socket_folder()
    with closing(psycopg2.connect(host=socket, user="winnow")) as admin, admin.cursor() as cursor:
        admin.autocommit = True
        cursor.execute(
            "CREATE ROLE agency LOGIN CREATEROLE PASSWORD 'secret'; DROP OWNED BY winnow_reader; DROP ROLE winnow_reader"
        )
        cursor.execute("CREATE DATABASE grain OWNER agency")
        (private.server.folder / "pg_hba.conf").write_text("local all all scram-sha-256\n")
        cursor.execute("SELECT pg_reload_conf(), pg_sleep(0.2)")
    monkeypatch.setenv("WINNOW_DATABASE_URL", make_dsn(host=socket, user="agency", password="secret", dbname="grain"))
    outside = Database(tmp_path / "unused")
    put(outside, claim("低温", "虫口密度下降"))
    assert rows(outside, "SELECT current_user, cause FROM causal_links") == [("winnow_query_grain", "低温")]
    assert not outside.server.folder.exists()


def test_a_malformed_url_is_refused_without_showing_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("WINNOW_DATABASE_URL", "postgres//me:hunter2@localhost/grain")
    with pytest.raises(DatabaseError) as caught:
        rows(Database(tmp_path), "SELECT 1")
    assert "hunter2" not in str(caught.value)
