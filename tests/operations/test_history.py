"""Records of runs and their reports, on made-up nights: a real database and registry, but no training."""

import json
import os
import re
from datetime import UTC, datetime

import pytest
from tests.graphs import claim, put
from tests.miniature import command, configure

import winnow
from winnow.files import content_hash, write_json, write_records
from winnow.operations.history import record_run
from winnow.operations.history.charts import calibration_curve, loss_curve
from winnow.operations.history.drift import drifts
from winnow.pipeline.runner import Run, StageResult
from winnow.records import SetAside
from winnow.release.registry import Decision

LONG_AGO = "2020-01-01T00:00:00+00:00"


@pytest.fixture
def new(tmp_path):
    return winnow.init(tmp_path / "new")


@pytest.fixture
def connected(new, database, monkeypatch):
    """A new workspace that uses the tests' shared server."""
    monkeypatch.setenv(
        "WINNOW_DATABASE_URL", f"host={database.server.socket_folder()} port=5432 user=winnow dbname=winnow"
    )
    return new


def night(*results):
    started = datetime.now(UTC).isoformat(timespec="seconds")
    return Run(started, "quick", (*results, StageResult("publish", "ran", 1)))


def words(report):
    """The page as a reader sees it."""
    body = report.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(re.sub("<[^>]*>", " ", body).split())


def with_live_models(project):
    for kind in ("scorer", "extractor"):
        passed = Decision(
            f"{kind}-1", "promoted", ("met every floor",), at=LONG_AGO, checked_on="9 model-written pairs"
        )
        project.registry(kind).record(passed)


def test_a_run_keeps_its_data_hashes_settings_and_lock_beside_its_report(project):
    [report] = project.workspace.root.glob("runs/*/report.html")
    assert str(report) in command("-C", project.workspace.root, "status").stdout
    for name in ("params.yaml", "dvc.lock"):
        assert report.with_name(name).read_bytes() == (project.workspace.root / name).read_bytes()
    hashes = json.loads(report.with_name("data.json").read_bytes())
    assert hashes["examples/examples.csv"] == content_hash(project.workspace.data / "examples" / "examples.csv")

    page = words(report)
    assert "The run succeeded" in page
    assert f"{project.registry('scorer').live().version} is live, checked on" in page and "model-written pairs" in page
    assert "not real evidence" in page and "玉米象大量繁殖 example" in page
    assert page.count("Loss of the latest training") == 2 and "Calibration" in page
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", report.read_text(encoding="utf-8"))


def test_a_single_stage_leaves_no_record(new):
    command("-C", new.workspace.root, "run", "--stage", "prepare")
    assert not (new.workspace.root / "runs").exists()


def test_a_run_that_failed_before_making_anything_is_reported(new):
    new.workspace.params.write_text("scorer: [")
    write_json(new.workspace.models / "extractor" / "decisions.json", "damaged")
    stages = (StageResult("prepare", "failed", 1, "params.yaml cannot be read"), StageResult("train_scorer", "blocked"))
    page = words(record_run(new.workspace, Run(LONG_AGO, "quick", stages)))
    assert "The run failed prepare failed: params.yaml cannot be read" in page
    assert "Scorer not finished" in page and "No graph has been published yet" in page
    assert not new.database.exists


def test_a_refusal_differs_from_a_crash_and_is_news_only_on_its_own_night(new):
    with_live_models(new)
    run = night(StageResult("gate_scorer", "ran", 1))
    figures = {"accuracy": 0.61, "calibration_error": None}
    reasons = ("accuracy 0.610 is below its floor of 0.75", "calibration_error could not be measured")
    new.registry("scorer").record(Decision("v2", "refused", reasons, figures=figures, live_figures={"accuracy": 0.9}))

    page = words(record_run(new.workspace, run))
    assert "The gate refused the new scorer" in page and "scorer-1 stays live" in page
    assert all(reason in page for reason in reasons)
    assert "accuracy 0.610 0.900 -0.290 ≥" in page

    page = words(record_run(new.workspace, night(StageResult("gate_scorer", "unchanged"))))
    assert "The run succeeded" in page and "Scorer no new candidate" in page


def test_links_are_listed_by_how_far_they_moved(connected, database):
    put(database, claim("高温", "米象繁殖", 0.9), claim("高湿", "霉变", 0.8), claim("漏雨", "结露", 0.7, file="old"))
    assert "every link is new" in words(record_run(connected.workspace, night()))
    assert "No link has changed" in words(record_run(connected.workspace, night()))

    tonight = claim("高温", "米象繁殖", 0.85), claim("高湿", "霉变", 0.3), claim("虫蛀", "发热", None)
    put(database, *tonight, withdrawn=["old"])
    page = words(record_run(connected.workspace, night()))
    assert "2 changed, 1 new, 1 gone" in page
    assert page.index("霉变 0.80 → 0.30 1 -0.50") < page.index("米象繁殖 0.90 → 0.85 1 -0.05")
    assert "发热 unscored 1 new" in page and "结露 0.70 1 gone" in page
    assert "example" not in page.partition("Inputs")[0]


def test_a_night_of_reports_in_another_language_is_drift(connected, database):
    usual = [claim("高温", "米象繁殖", note=str(number)) for number in range(300)]
    put(database, *usual)
    record_run(connected.workspace, night())
    put(database, *usual, *(claim("heat", "weevils breed", note=str(number)) for number in range(20)))
    page = words(record_run(connected.workspace, night()))
    assert "Drift: language of reports." in page
    assert "distance 1.00, over 20 new" in page


@pytest.mark.parametrize(
    ("now", "notable", "only_new"),
    [
        ({"a": 900, "b": 101}, False, True),
        ({"a": 1800, "b": 200}, False, True),
        ({"a": 900, "b": 200}, True, True),
        ({"a": 400, "b": 600}, True, False),
        ({"a": 880, "b": 120}, False, False),
    ],
)
def test_drift_is_a_large_change_that_chance_does_not_explain(now, notable, only_new):
    [drift] = drifts({"aspect": {"a": 900, "b": 100}}, {"aspect": now})
    assert (drift.notable, drift.only_new) == (notable, only_new)


def test_a_database_that_is_down_does_not_stop_the_report(new, tmp_path, monkeypatch):
    monkeypatch.setenv("WINNOW_DATABASE_URL", f"host={tmp_path} user=winnow password=hunter2hunter2")
    page = words(record_run(new.workspace, night()))
    assert "The graph could not be read" in page and "hunter2" not in page


def test_calibration_augmentation_and_set_aside_files_are_shown_when_they_exist(new):
    with_live_models(new)
    assert not re.search("Calibration|Augmentation|Set aside:", words(record_run(new.workspace, night())))
    metrics = new.workspace.metrics
    (metrics / "scorer_calibration.csv").write_text("strength,share_true,weight\n0.1,0.2,30\n0.5,,0\n0.9,0.8,10\n")
    write_json(metrics / "augmentation.json", {"generator": "rules", "kept_edits": 1200})
    write_json(metrics / "reports.json", {"files": 2, "rows": 7, "rows_set_aside": 0, "kept": 7})
    write_records(new.workspace.set_aside("reports"), [SetAside("<b>july</b>.csv", "", "it has no text column")])

    page = words(record_run(new.workspace, night()))
    assert "strength 0.10, true 0.20" in page
    assert "generator rules kept edits 1,200" in page
    assert "not every file could be used Set aside: &lt;b&gt;july&lt;/b&gt;.csv: it has no text column" in page
    assert calibration_curve(metrics / "scorer_calibration.csv").points == [(0.1, 0.2, 1), (0.9, 0.8, 1 / 3)]


def test_a_long_curve_is_averaged_and_steps_that_diverged_are_left_out(tmp_path):
    rows = "".join(f"{step},{step % 2}\n" for step in range(1, 8001))
    (tmp_path / "loss.csv").write_text(f"step,loss\n{rows}8001,nan\n8002,")
    curve = loss_curve(tmp_path / "loss.csv")
    assert (len(curve.points), curve.right, {loss for _, loss, _ in curve.points}) == (40, 8000, {0.5})


def test_only_the_latest_runs_are_kept_and_odd_files_stop_nothing(new):
    configure(new, history={"keep_runs": 2})
    (new.workspace.data / "reports" / os.fsdecode("七月.csv".encode("gb18030"))).write_text("text\n")
    first = record_run(new.workspace, night())
    first.with_name("run.json").write_text("{")
    later = [record_run(new.workspace, night()) for _ in range(2)]
    assert sorted(new.workspace.root.glob("runs/*/report.html")) == later


def test_a_secret_that_an_error_quotes_reaches_no_record(new, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    reason = "401 for sk-0123456789 at https://me:opensesame@llm.example/v1"
    report = record_run(new.workspace, night(StageResult("train_scorer", "failed", 1, reason)))
    assert "401 for *** at https://***@llm.example/v1" in words(report)
    for path in report.parent.iterdir():
        assert not re.search("sk-0123456789|opensesame", path.read_text(encoding="utf-8"))
