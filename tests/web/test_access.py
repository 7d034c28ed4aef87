import io
import json
import subprocess
import sys
import time
import urllib.request

import pytest
from tests.graphs import link_id, rows
from tests.miniature import configure

from winnow.cli.main import main
from winnow.errors import InputError


@pytest.fixture
def verdict(depot, database):
    return "/links/{}/{}/{}/verdict".format(*link_id(database, "仓顶漏雨", "粮面受潮"))


@pytest.mark.parametrize("listening", [("0.0.0.0",), ("127.0.0.1", ["grain.example"])])
def test_other_machines_are_not_served_without_sign_in(visit, listening):
    with pytest.raises(InputError, match="winnow users add"):
        visit(*listening)


def test_only_known_host_names_are_answered(site, visit, accounts):
    def status(visitor, host):
        return visitor.get("/sign-in", headers={"host": host}).status_code

    assert [status(site, host) for host in ("localhost:8000", "127.0.0.1", "[::1]:80")] == [200] * 3
    assert [status(site, host) for host in ("rebound.example", "localhost.example", "localhost/health?", "")] == [
        400
    ] * 4
    shared = visit("0.0.0.0", ["Grain.example"])
    assert [status(shared, host) for host in ("grain.example:8000", "192.0.2.1", "rebound.example")] == [200, 200, 400]


def test_with_users_nothing_but_health_shows_before_sign_in(site, accounts):
    assert site.get("/health").json() == {"status": "ok"}
    assert {site.get(path).status_code for path in ("/api/links", "/api/openapi.json")} == {401}
    assert {site.get(path).url.path for path in ("/", "/links?format=xlsx", "/static/../links")} == {"/sign-in"}
    assert site.sign_in("reader1", "wrong horse").status_code == site.sign_in("nobody").status_code == 403
    assert site.sign_in("reader1", back="/links?page=1").url == "http://localhost/links?page=1"


@pytest.mark.parametrize("back", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/x"])
def test_sign_in_never_leads_to_another_site(site, back):
    assert site.get("/sign-in", params={"back": back}, follow_redirects=False).headers["location"] == "/"


def test_a_reader_changes_nothing_until_made_an_editor(site, accounts, database, verdict):
    site.sign_in("reader1")
    assert "保存修正" not in site.get(verdict.removesuffix("/verdict")).text
    assert site.submit("/", verdict, verdict="reject").status_code == 403
    assert site.post(f"/api{verdict}", json={"verdict": "reject"}).status_code == 403
    assert site.put("/api/upload/a.txt", content="粮堆发热。").status_code == 403
    accounts.set_role("reader1", "editor")
    site.submit("/", verdict, verdict="confirm")
    assert rows(database, "SELECT action, made_by FROM corrections") == [("confirm", "reader1")]


@pytest.mark.parametrize("ending", ["sign out", "new password", "all removed", "time"])
def test_a_session_ends_even_for_a_copy_of_its_cookie(site, accounts, monkeypatch, ending):
    site.sign_in("reader1")
    assert site.get("/api/links").status_code == 200
    if ending == "sign out":
        site.submit("/", "/sign-out")
    elif ending == "new password":
        accounts.set_password("reader1", "another horse")
    elif ending == "time":
        later = time.time() + 13 * 3600
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        for name in accounts.all():
            accounts.remove(name)
    assert site.get("/api/links").status_code == 401


def test_a_request_from_another_site_changes_nothing(site, database, verdict):
    refused = [
        site.post(verdict, data={"verdict": "reject"}),
        site.post(verdict, data={"verdict": "reject", "form_token": "猜的"}),
        site.post("/upload", files={"files": ("a.txt", "粮堆发热。")}),
        site.submit("/upload", verdict, verdict="reject", headers={"origin": "http://elsewhere.example"}),
        site.submit("/upload", verdict, verdict="reject", headers={"sec-fetch-site": "same-site"}),
        site.post(f"/api{verdict}", json={"verdict": "reject"}, headers={"origin": "null"}),
        site.post(f"/api{verdict}", content='{"verdict": "reject"}', headers={"content-type": "text/plain"}),
    ]
    assert [answer.status_code for answer in refused] == [403] * 6 + [415]
    assert rows(database, "SELECT * FROM corrections") == []


def test_requests_are_limited_in_rate_and_size(depot, visit):
    configure(depot, site={"requests_per_minute": 3}, intake={"max_file_megabytes": 0.1})
    site = visit()
    assert site.put("/api/upload/a.txt", content=b"a" * 2**21).status_code == 413
    assert [site.get("/api/corrections").status_code for _ in range(3)] == [200, 200, 429]
    assert site.get("/health").status_code == site.get("/static/frame.css").status_code == 200


def test_passwords_cannot_be_guessed_quickly(site, accounts):
    statuses = [site.get("/api/links", auth=("reader1", f"guess {number}")).status_code for number in range(11)]
    assert statuses == [401] * 10 + [429]


def test_users_are_managed_by_command_and_no_password_is_stored(depot, database, monkeypatch, capsys):
    monkeypatch.setattr("winnow.cli.site.Project", lambda _: depot)

    def users(*arguments, typed="right horse\n"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main(["users", *arguments, "--json"])
        printed, error = capsys.readouterr()
        return error if stopped.value.code else json.loads(printed)

    assert users("add", "user1") == [{"name": "user1", "role": "reader"}]
    assert "already" in users("add", "user1") and "at least 8" in users("add", "user2", typed="short\n")
    assert users("role", "user1", "--role", "editor") == [{"name": "user1", "role": "editor"}]
    with database.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("SELECT password_hash FROM winnow.users")
        assert "horse" not in cursor.fetchone()[0]
    assert users("remove", "user1") == [] and "no user" in users("password", "user1")


def test_serve_says_where_it_listens_and_answers_there(trained):
    command = [sys.executable, "-m", "winnow", "-C", trained.workspace.root, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=30) as page:
                assert "玉米象大量繁殖" in page.read().decode()
        finally:
            server.terminate()
