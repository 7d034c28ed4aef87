import re

import pytest
from fastapi.testclient import TestClient
from tests.graphs import depot_claims, put

import winnow
from winnow.web.accounts import Accounts
from winnow.web.app import create_app


class Visitor(TestClient):
    def __init__(self, app):
        super().__init__(app, base_url="http://localhost")

    def data(self, path, **query):
        answer = self.get(f"/api{path}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()["data"]

    def submit(self, page, action, files=None, headers=None, **fields):
        """Send a form with the token that `page` holds."""
        token = re.search(r'name="form_token" value="(\w+)"', self.get(page).text)[1]
        return self.post(action, data=fields | {"form_token": token}, files=files, headers=headers)

    def sign_in(self, name, password="right horse", **fields):
        return self.submit("/sign-in", "/sign-in", name=name, password=password, **fields)


@pytest.fixture
def depot(database, tmp_path):
    """A workspace with a small graph and no models."""
    project = winnow.init(tmp_path / "depot", empty=True)
    project.database = database
    put(database, *depot_claims())
    return project


@pytest.fixture
def visit(depot):
    """Starts a site and gives a visitor to it."""
    return lambda *listening, project=depot: Visitor(create_app(project, *listening))


@pytest.fixture
def site(visit):
    return visit()


@pytest.fixture
def accounts(database, monkeypatch):
    monkeypatch.setattr("winnow.web.accounts._SCRYPT_COST", 16)
    accounts = Accounts(database)
    accounts.add("编辑甲", "editor", "right horse")
    accounts.add("reader1", "reader", "right horse")
    return accounts
