"""Measures the candidate on the test sets. These figures are reported, and decide nothing."""

from winnow.causal.calibration import reliability
from winnow.causal.evaluation import judged, measure, measure_choices, score_all
from winnow.files import read_records, write_json, write_text
from winnow.pipeline.serving import CachedScorer
from winnow.records import LabelledPair
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    scorer = CachedScorer(workspace, workspace.build / "scorer" / "candidate")
    figures, held_out = {}, []
    for split in ("test", "ood"):
        pairs = read_records(workspace.build / "pairs" / f"{split}.jsonl", LabelledPair)
        strengths = score_all(pairs, scorer.strengths)
        figures[split] = measure(pairs, strengths).figures()
        held_out += judged(pairs, strengths)
    if benchmarks := read_records(workspace.build / "training" / "benchmarks.jsonl", LabelledPair):
        figures["public"] = measure_choices(benchmarks, scorer.strengths).figures()
    write_json(workspace.metrics / "scorer.json", figures)
    rows = "".join(",".join(f"{value:.4f}" for value in row) + "\n" for row in reliability(held_out))
    write_text(workspace.metrics / "scorer_calibration.csv", f"strength,share_true,weight\n{rows}")
