"""The DAGs at work on a trained workspace, without a scheduler."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from tests.miniature import configure
from tests.news_world import make_news_project
from tests.operations.webhook import webhook

from winnow.errors import PipelineError
from winnow.files import write_json
from winnow.operations.airflow.layout import PLANS, Layout
from winnow.operations.airflow.night import DagRun, add_to_night
from winnow.operations.airflow.step import run_stage
from winnow.pipeline.definition import read_stages, stages_of
from winnow.pipeline.runner import Run, StageResult, last_run
from winnow.release.registry import Decision
from winnow.workspace import Workspace

NEW_REPORT = "text\n库房湿度上升导致谷蠹大量繁殖。\n"
slow = pytest.mark.skipif(not os.environ.get("WINNOW_TEST_SCHEDULER"), reason="set WINNOW_TEST_SCHEDULER=1")


@pytest.fixture
def hook(monkeypatch):
    with webhook(monkeypatch) as server:
        yield server


@pytest.fixture(scope="module")
def run_dags(tmp_path_factory):
    home = tmp_path_factory.mktemp("airflow")

    def run(project, *requests):
        root, result = project.workspace.root, home / "result.json"
        airflow = {
            "AIRFLOW_HOME": str(home),
            "KUBECONFIG": str(home / "no-cluster"),
            "KUBERNETES_SERVICE_HOST": "",
            "AIRFLOW__CORE__DAGS_FOLDER": str(root / "dags"),
            "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{home}/airflow.db",
        }
        arguments = [sys.executable, "-P", Path(__file__).with_name("run_dags.py"), root, result, *requests]
        subprocess.run(arguments, env=os.environ | airflow, check=True, timeout=900)
        return json.loads(result.read_bytes())

    return run


def test_bad_pairs_turn_training_red_at_once_while_the_reports_are_published(project, hook, run_dags):
    data = project.workspace.data
    (data / "pairs" / "mine.csv").write_text("cause,effect,label\na,b,maybe\n")
    (data / "reports" / "july.csv").write_text(NEW_REPORT, encoding="utf-8")
    (data / "reports" / "scan.pdf").write_bytes(b"%PDF-1.4 cut short")

    training, graph = run_dags(project, "winnow_training", "winnow_graph")

    assert (training["state"], graph["state"]) == ("failed", "success")
    assert (training["tasks"]["validate_pairs"], training["tries"]["validate_pairs"]) == ("failed", 1)
    assert training["tasks"]["train_scorer_work"] == "upstream_failed"
    assert {training["tasks"][name] for name in ("gate_extractor_verdict", "record", "push")} == {"success"}
    assert training["assets"] == []
    assert "mine.csv" in training["note"] and "scan.pdf" in graph["note"]
    assert project.causes("谷蠹大量繁殖")[0].strength > 0.5

    [failure] = [alert for alert in hook.received if alert["event"] == "failed"]
    assert "validate_pairs" in failure["title"] and "row 2" in failure["cause"]
    assert sum("scan.pdf" in alert["title"] for alert in hook.received) == 1

    night = {each.stage: each.outcome for each in project.status().last_run.stages}
    assert list(night) == stages_of(read_stages(project.workspace.pipeline), "grain")
    outcomes = [night[name] for name in ("train_extractor", "validate_pairs", "train_scorer", "extract")]
    assert outcomes == ["unchanged", "failed", "blocked", "ran"]
    assert len(list(project.workspace.root.glob("runs/*/dvc.lock"))) >= 2


@slow
def test_the_news_dag_trains_and_promotes_even_before_the_lexicon_dag_has_run(news_backbones, tmp_path, run_dags):
    project = make_news_project(tmp_path / "newsroom", *news_backbones)
    first, unchanged = run_dags(project, "winnow_news", "winnow_lexicon")
    assert (first["state"], first["tasks"]["gate_summariser_verdict"]) == ("success", "success")
    assert "was promoted" in first["note"]
    assert (unchanged["state"], unchanged["assets"]) == ("success", [])
    configure(project, lexicon={"ban": ["slam"]})
    (changed,) = run_dags(project, "winnow_lexicon")
    assert changed["assets"] == ["winnow_find_synonyms"]


@slow
def test_a_refusal_is_pink_and_alerts_once_and_a_promotion_triggers_the_graph(project, hook, run_dags):
    project.registry("scorer").record(Decision("0123456789ab", "refused", ("accuracy is 0.5",)))
    write_json(project.workspace.gates / "scorer.json", {"version": "0123456789ab"})
    extractors = project.registry("extractor")
    extractors.record(Decision(extractors.live().version, "promoted", ("better",), at="2999-01-01T00:00:00+00:00"))
    configure(project, training={"runner": "kubernetes"})

    only_verdicts = r"winnow_training:(?!finish|.*_verdict|.*scorer_work).*"
    first, second = run_dags(project, only_verdicts, only_verdicts)

    assert (first["state"], first["tasks"]["gate_scorer_verdict"]) == ("success", "skipped")
    assert first["assets"] == ["winnow_live_extractor"]
    # There is no cluster, so a task that tried to start a pod would fail.
    assert (first["tasks"]["train_scorer_work"], first["tries"]["train_scorer_work"]) == ("success", 1)
    assert "0123456789ab was refused: accuracy is 0.5" in second["note"]
    assert [(alert["event"], alert["cause"]) for alert in hook.received] == [("refused", "accuracy is 0.5")]


@slow
def test_publishing_first_catches_up_with_a_writer_that_came_between_two_tasks(project):
    workspace = project.workspace
    (workspace.data / "reports" / "july.csv").write_text(NEW_REPORT, encoding="utf-8")
    project.run(stages=["prepare", "validate_reports"])
    rechecked = Layout(read_stages(workspace.pipeline), PLANS[0]).rechecked("publish")
    assert run_stage(workspace, "publish", rechecked).outcome == "ran"
    assert project.sql("SELECT effect, strength > 0.5 FROM causal_links").rows == [("谷蠹大量繁殖", True)]


def test_a_stage_task_never_trains_under_the_lock(project):
    configure(project, scorer={"seed": 1})
    project.run(stages=["prepare"])
    with pytest.raises(PipelineError, match="inputs of train_scorer changed"):
        run_stage(project.workspace, "train_scorer")


def test_a_killed_stage_and_a_lost_database_may_be_retried(project, monkeypatch, tmp_path):
    workspace = project.workspace
    monkeypatch.setenv("WINNOW_DATABASE_URL", f"postgresql:///winnow?host={tmp_path}")
    lost = run_stage(workspace, "publish")
    assert (lost.outcome, lost.retryable, lost.reason[:10]) == ("failed", True, "PostgreSQL")

    monkeypatch.setattr(Workspace, "refresh", lambda self: self.launcher.write_text("#!/bin/sh\nkill -9 $$\n"))
    killed = run_stage(workspace, "publish")
    assert (killed.outcome, killed.retryable, "killed" in killed.reason) == ("failed", True, True)


def test_a_night_takes_in_the_runs_that_assets_trigger_and_ends_when_a_dag_starts_anew(tmp_path):
    workspace = Workspace.create(tmp_path / "depot")

    def finish(dag, hour, *, by_asset=False, **outcomes):
        results = tuple(StageResult(stage, outcome, 1) for stage, outcome in outcomes.items())
        add_to_night(workspace, DagRun(dag, hour, Run(hour, "quick", results)), by_asset=by_asset)
        night = last_run(workspace)
        return night.started_at, {each.stage: each.outcome for each in night.stages}

    finish("graph", "01", extract="ran", score="unchanged")
    finish("training", "02", gate_scorer="failed")
    finish("training", "02", gate_scorer="ran")
    whole = finish("graph", "03", by_asset=True, extract="unchanged", score="ran")
    assert whole == ("01", {"gate_scorer": "ran", "extract": "ran", "score": "ran"})
    assert finish("graph", "25", extract="unchanged") == ("25", {"extract": "unchanged"})
