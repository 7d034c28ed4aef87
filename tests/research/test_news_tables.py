"""Each row of Tables 5 and 7 is a training run, so they run only with WINNOW_TEST_TABLES=1."""

import json
import os
import shutil

import pytest
from tests.miniature import command

import winnow
from winnow.errors import InputError
from winnow.research.news_tables import reproduce_news_tables


@pytest.fixture
def root(news, tmp_path):
    return shutil.copytree(news.workspace.root, tmp_path / "copy")


def test_the_comparison_asks_for_a_summariser_before_any_training(tmp_path):
    with pytest.raises(InputError, match="winnow run news"):
        next(reproduce_news_tables(winnow.init(tmp_path, empty=True).workspace, [5, 6], None, None))


def test_the_comparison_has_the_plain_method_as_a_row_of_its_own(root):
    plain, ours = reproduce_news_tables(winnow.Project(root).workspace, [6], None, None)
    assert (plain.method, ours.method) == ("Winnow, plain beam search", "Winnow")
    assert 0.7 < plain.figures["rouge1"].low <= plain.figures["rouge1"].value <= plain.figures["rouge1"].high


@pytest.mark.skipif(not os.environ.get("WINNOW_TEST_TABLES"), reason="set WINNOW_TEST_TABLES=1")
def test_the_ablation_trains_each_row_once_and_promotes_nothing(news, root):
    arguments = ("-C", root, "news-tables", "--table", 5, "--stories", 60, "--measured", 10)
    rows = json.loads(command(*arguments, "--json").stdout)
    assert [row["method"] for row in rows[:4]] == ["Baseline", "+ CI", "+ CI + CR", "Full"]
    assert rows[0]["figures"]["rouge1"]["value"] > 0.5

    again = command(*arguments)
    assert "Table 5: Ablations" in again.stdout
    assert "Train the summariser" not in again.stderr
    assert winnow.Project(root).registry("summariser").decisions() == news.registry("summariser").decisions()
