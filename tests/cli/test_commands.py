import json
import subprocess
import sys

import pytest

from winnow.cli.main import main


@pytest.fixture
def winnow(trained, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["-C", str(trained.workspace.root), *map(str, arguments)])
        return stopped.value.code, *capsys.readouterr()

    return run


def test_causes_show_strength_sentence_and_that_the_reports_are_examples(winnow):
    _, table, _ = winnow("causes", "玉米象大量繁殖")
    [link] = json.loads(winnow("causes", "玉米象大量繁殖", "--json")[1])
    assert f"{link['strength']:.2f}" in table
    assert "粮仓湿度上升导致玉米象大量繁殖。" in table
    assert "not real evidence" in table


def test_chains_are_drawn_with_arrows(winnow):
    assert "湿度上升 → 玉米象大量繁殖" in winnow("chains", "连续阴雨", "玉米象大量繁殖")[1]


def test_sql_prints_csv_in_which_text_cannot_be_a_formula(winnow):
    assert winnow("sql", "SELECT '=1+1' AS a, -2 AS b, 'x,y' AS c, NULL AS d")[1] == 'a,b,c,d\n\'=1+1,-2,"x,y",\n'


def test_score_answers_each_row_in_order(winnow, tmp_path):
    rows = "原因,结果,sign\n粮堆湿度下降,米象大量繁殖,\n粮堆湿度上升,米象大量繁殖,促进\n粮堆湿度下降,米象大量繁殖,\n"
    (tmp_path / "pairs.csv").write_bytes(rows.encode("gb18030"))
    low, high, again = map(json.loads, winnow("score", "--file", tmp_path / "pairs.csv")[1].splitlines())
    assert low == again
    assert high == json.loads(winnow("score", "粮堆湿度上升", "米象大量繁殖")[1])
    assert list(high) == ["cause", "effect", "strength"]
    assert low["strength"] < high["strength"]


def test_extract_gives_no_pair_for_a_denial(winnow, tmp_path):
    (tmp_path / "texts.csv").write_text(
        "text\n墙边低温抑制谷蠹大量繁殖。\n墙边湿度上升未造成谷蠹大量繁殖。\n", encoding="utf-8"
    )
    stated, denied = map(json.loads, winnow("extract", "--file", tmp_path / "texts.csv")[1].splitlines())
    assert stated["pairs"] == [{"cause": "墙边低温", "effect": "谷蠹大量繁殖", "sign": "suppresses"}]
    assert (denied["pairs"], denied["other_evidence"][0]["kind"]) == ([], "contrary")


def test_status_says_what_the_models_were_checked_on(winnow):
    assert "model-written pairs" in winnow("status")[1]
    assert json.loads(winnow("status", "--json")[1])["graph"]["reports"] == 4
    assert [row["live"] for row in json.loads(winnow("models", "--json")[1])] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["causes", "台风"], "No event"),
        (["sql", "SELEC 1"], "syntax error"),
        (["score", "低温"], "a cause and an effect"),
        (["score", "低温", "虫少", "--sign", "maybe"], "promotes"),
        (["score", "--file", "missing.csv"], "missing.csv: there is no such file"),
        (["add", "missing.csv"], "missing.csv: there is no such file"),
        (["chains", "连续阴雨", "--steps", "99"], "1 to 8 steps"),
        (["run", "--profile", "fast"], "no profile"),
        (["run", "--stage", "bake"], "no stage"),
        (["-C", "/", "status"], "not a workspace"),
    ],
)
def test_bad_input_fails_with_one_message_and_no_result(winnow, arguments, told):
    status, out, error = winnow(*arguments)
    assert (status, out) == (1, "")
    assert error.startswith("winnow: ") and told in error


def test_questions_are_answered_without_the_heavy_libraries(trained):
    code = (
        f"import sys, winnow; winnow.Project({str(trained.workspace.root)!r}).causes('玉米象')\n"
        "print({'torch', 'dvc', 'great_expectations', 'faiss', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
