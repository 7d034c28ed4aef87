"""Each row is a training run, so the whole of Tables 5 and 6 runs only with WINNOW_TEST_TABLES=1."""

import json
import os

import pytest
import yaml
from tests.miniature import command, configure, make_project

from winnow.bundled_files import BUNDLED, PACKAGE
from winnow.errors import InputError
from winnow.research.tables import reproduce_tables
from winnow.settings import Settings, load_settings, overlay


@pytest.fixture
def project(backbone, tmp_path):
    project = make_project(tmp_path / "workspace", backbone)
    paper = yaml.safe_load(project.workspace.params.read_bytes())["profiles"]["paper"]
    small = {"backbone": str(backbone), "learning_rate": 0.002, "batch_size": 8}
    configure(project, profiles={"paper": overlay(paper, {"scorer": small, "retriever": small})})
    return project


def test_every_row_is_a_valid_change_of_settings():
    tables = yaml.safe_load((PACKAGE / "research" / "tables.yaml").read_bytes())["tables"]
    for table in tables.values():
        shared = overlay(load_settings(BUNDLED / "params.yaml", "paper").model_dump(), table["settings"])
        rows = [
            Settings.model_validate(overlay(shared, row["settings"]))
            for row in table["rows"].values()
            if row["settings"] is not None and not row.get("only_light")
        ]
        assert len({row.model_dump_json() for row in rows}) == len(rows)


def test_table_4_asks_for_its_data_before_any_training(project):
    with pytest.raises(InputError, match="winnow data get copa"):
        next(reproduce_tables(project.workspace, [4], None, None))


@pytest.mark.skipif(not os.environ.get("WINNOW_TEST_TABLES"), reason="set WINNOW_TEST_TABLES=1")
def test_the_tables_name_their_generators_resume_and_promote_nothing(project):
    arguments = ("-C", project.workspace.root, "tables", "--table", 5, "--table", 6, "--epochs", 12)
    rows = json.loads(command(*arguments, "--json").stdout)
    results = {row["method"]: row["result"] for row in rows}
    assert results["CDA-ECS"]["generator"].startswith("rules")
    assert results["BERT"]["generator"] == "none"
    assert results["CDA-ECS"]["figures"]["test"]["accuracy"] > 0.9

    again = command(*arguments)
    assert "Table 6: Ablations" in again.stdout
    assert "Train the scorer" not in again.stderr
    assert not project.registry("scorer").decisions()
    assert not project.database.exists
