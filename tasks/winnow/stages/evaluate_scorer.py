"""Measures the candidate on the test sets. These figures are reported, and decide nothing."""

from winnow.causal.evaluation import measure, score_all
from winnow.files import read_records, write_json
from winnow.pipeline.serving import CachedScorer
from winnow.records import LabelledPair
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    scorer = CachedScorer(workspace, workspace.build / "scorer" / "candidate")
    figures = {}
    for split in ("test", "ood"):
        pairs = read_records(workspace.build / "pairs" / f"{split}.jsonl", LabelledPair)
        figures[split] = measure(pairs, score_all(pairs, scorer.strengths)).figures()
    write_json(workspace.metrics / "scorer.json", figures)
