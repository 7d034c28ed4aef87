"""The whole pipeline, with real DVC, Great Expectations, PostgreSQL and models that learn."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from tests.miniature import command, configure, make_project, pairs, write_pairs

from winnow.errors import InputError
from winnow.pipeline.definition import read_stages

NEW_REPORT = "text\n库房湿度上升导致谷蠹大量繁殖。\n"


def did_work(project, run):
    stages = read_stages(project.workspace.pipeline)
    return {each.stage for each in run.stages if each.outcome != "unchanged" and not stages[each.stage].always}


def metrics(project, name):
    return json.loads((project.workspace.metrics / f"{name}.json").read_text(encoding="utf-8"))


def add(project, path, text):
    path.write_text(text, encoding="utf-8")
    return project.add([path])


def dvc(project, *arguments):
    program = Path(sys.executable).with_name("dvc")
    done = subprocess.run(
        [program, *arguments], cwd=project.workspace.root, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_first_run_publishes_weighted_links_with_their_sentences(trained):
    [link] = trained.causes("玉米象大量繁殖")
    assert "湿度上升" in link.cause
    assert (link.reports, link.sentence, link.example) == (2, "粮仓湿度上升导致玉米象大量繁殖。", True)
    assert link.strength > 0.5
    assert link.model_version == trained.registry("scorer").live().version
    assert trained.chains("连续阴雨")[0].events[-1] == "玉米象大量繁殖"
    assert ["低温" in control.cause for control in trained.controls("玉米象大量繁殖")] == [True]


def test_the_scorer_has_learnt_what_its_random_weights_did_not_know(trained):
    held_out = metrics(trained, "scorer")["test"]
    assert min(held_out[f"accuracy/{kind}"] for kind in ("reversed", "edited_cause", "wrong_effect")) == 1
    true, edited = trained.score([("粮堆湿度上升", "米象大量繁殖"), ("粮堆湿度下降", "米象大量繁殖")])
    assert true > 0.5 > edited


def test_no_stage_reaches_for_the_network(trained):
    assert not trained.workspace.root.with_name("network.log").exists()


def test_a_second_run_redoes_nothing(project):
    before = project.status().graph
    assert did_work(project, project.run()) == set()
    assert project.status().graph == before


def test_a_new_report_replaces_the_examples_and_is_all_that_gets_scored(project, tmp_path):
    add(project, tmp_path / "july.csv", NEW_REPORT)
    assert did_work(project, project.run()) == {"validate_reports", "extract", "merge_events", "score"}
    assert project.sql("SELECT example FROM reports").rows == [(False,)]

    add(project, tmp_path / "july.csv", "text\n墙边低温抑制麦蛾大量繁殖。\n")
    project.run()
    assert metrics(project, "score") == {"pairs": 2, "new_pairs": 1}
    assert metrics(project, "extract")["new_sentences"] == 1

    [lost] = project.withdraw(tmp_path / "july.csv")
    assert lost.sign == "suppresses"
    assert not project.run().failures
    assert project.sql("SELECT sign FROM causal_links").rows == [("promotes",)]


def test_plain_dvc_works_in_the_workspace(project):
    assert "didn't change" in dvc(project, "repro", "publish")
    assert "accuracy/reversed" in dvc(project, "metrics", "show")
    assert "train_scorer" in dvc(project, "dag")
    assert "margin" in (project.workspace.root / "dvc.lock").read_text()


def test_poisoned_labels_are_refused_while_new_reports_are_published(project, tmp_path):
    live = project.registry("scorer").live().version
    poisoned = [
        replace(pair, cause=pair.edited_cause, edited_cause=pair.cause) if pair.split == "train" else pair
        for pair in pairs()
    ]
    write_pairs(project.workspace.data / "pairs" / "starter" / "pairs.csv", poisoned)
    add(project, tmp_path / "july.csv", NEW_REPORT)

    done = command("-C", project.workspace.root, "run")
    refused = project.registry("scorer").decisions()[-1]
    assert refused.verdict == "refused"
    assert "accuracy/edited_cause" in done.stdout
    [link] = project.causes("谷蠹大量繁殖")
    assert link.model_version == live

    project.promote(refused.version, "to see what it does")
    assert project.causes("谷蠹大量繁殖")[0].strength < link.strength
    project.rollback("it was wrong")
    project.run()
    assert project.causes("谷蠹大量繁殖") == [link]


def test_broken_training_data_stops_training_and_nothing_else(project, tmp_path):
    decisions = project.registry("scorer").decisions()
    (project.workspace.data / "pairs" / "mine.csv").write_text("cause,effect,label\na,b,maybe\n")
    add(project, tmp_path / "july.csv", NEW_REPORT)

    done = command("-C", project.workspace.root, "run", check=False)
    assert done.returncode == 1
    assert "mine.csv" in done.stderr and "row 2" in done.stderr
    outcomes = {each.stage: each.outcome for each in project.status().last_run.stages}
    assert (outcomes["validate_pairs"], outcomes["train_scorer"]) == ("failed", "blocked")
    assert project.registry("scorer").decisions() == decisions
    assert project.causes("谷蠹大量繁殖")[0].strength > 0.5


def test_a_first_model_that_fails_its_gate_leaves_links_unscored_and_fails_the_run(project):
    (project.workspace.models / "scorer" / "decisions.json").unlink()
    configure(project, scorer_gate={"floors": {"accuracy": 1.1}})

    done = command("-C", project.workspace.root, "run", check=False)
    assert done.returncode == 1
    assert "No scorer has passed its gate" in done.stderr
    assert "unscored" in done.stdout
    assert project.causes("玉米象大量繁殖")[0].strength is None


def test_adding_a_file_again_changes_nothing_and_a_bad_one_is_refused(backbone, tmp_path):
    project = make_project(tmp_path / "new", backbone)
    assert add(project, tmp_path / "a.csv", NEW_REPORT)[0].outcome == "added"
    assert add(project, tmp_path / "b.csv", NEW_REPORT)[0].outcome == "already added"
    assert add(project, tmp_path / "c.csv", "name,age\nx,1\n")[0].outcome == "refused"
    assert [path.name for path in (project.workspace.data / "reports").rglob("*.csv")] == ["a.csv"]
    with pytest.raises(InputError, match="No file named"):
        project.withdraw("c.csv")


def test_a_bad_glossary_holds_up_no_other_and_a_good_one_counts_at_once(backbone, tmp_path):
    project = make_project(tmp_path / "new", backbone)
    (tmp_path / "bad.csv").write_text("term,aliases,kind\n米象,铁牛虫,insect\n", encoding="utf-8")
    (tmp_path / "good.csv").write_text("term,aliases,kind\n米象,铁牛虫,pest\n", encoding="utf-8")
    before = project.glossary
    bad, good = project.add([tmp_path / "bad.csv", tmp_path / "good.csv"], "glossary")
    assert (bad.outcome, good.outcome) == ("refused", "added")
    assert str(bad.set_aside[0]).startswith("bad.csv: row 2: it needs a term")
    assert project.glossary is not before
    (tmp_path / "other.csv").write_text("term,aliases,kind\n谷蠹,铁牛虫,pest\n麦蛾,—,pest\n", encoding="utf-8")
    assert "under both" in project.add([tmp_path / "other.csv"], "glossary")[0].set_aside[0].reason


def test_a_file_added_during_a_run_waits_in_the_inbox(backbone, tmp_path):
    project = make_project(tmp_path / "new", backbone)
    (tmp_path / "a.csv").write_text(NEW_REPORT, encoding="utf-8")
    with project.workspace.lock():
        command("-C", project.workspace.root, "add", tmp_path / "a.csv")
        assert not list((project.workspace.data / "reports").iterdir())
    project.run(stages=["prepare"])
    assert [path.name for path in (project.workspace.data / "reports").rglob("*.csv")] == ["a.csv"]


def test_a_pair_with_no_edit_gets_a_counterfactual_through_the_dense_retriever(project, tmp_path):
    (tmp_path / "mine.csv").write_text("原因,结果,split\n墙边粮堆湿度上升,米象大量繁殖,train\n", encoding="utf-8")
    project.add([tmp_path / "mine.csv"], "pairs")
    configure(project, retrieval={"method": "dense"})
    stages = [
        stage.name
        for stage in read_stages(project.workspace.pipeline).values()
        if stage.group in ("prepare", "augmentation")
    ]
    assert not project.run(stages=stages).failures

    folder = project.workspace.build / "augmentation"
    assert "下降" in json.loads((folder / "questions.jsonl").read_bytes())["hints"]
    added = json.loads((folder / "pairs.jsonl").read_bytes())
    assert (added["cause"], added["label"], added["split"]) == ("墙边粮堆湿度下降", False, "train")
    assert metrics(project, "augmentation").items() >= {"generator": "rules", "kept": 1}.items()
