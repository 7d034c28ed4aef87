"""Decides whether the candidate scorer goes live."""

from functools import cache, partial

from winnow.causal.evaluation import measure, score_all
from winnow.files import content_hash, read_records
from winnow.pipeline.gating import gate_stage
from winnow.pipeline.serving import CachedScorer
from winnow.records import LabelledPair
from winnow.release.decide import Trial, describe_gate_set
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    path = workspace.build / "pairs" / "gate.jsonl"
    pairs = read_records(path, LabelledPair)
    load = cache(partial(CachedScorer, workspace))
    trial = Trial(
        gate_set=content_hash(path),
        checked_on=describe_gate_set([pair.origin for pair in pairs], "pairs"),
        measure=lambda folder: measure(pairs, score_all(pairs, load(folder).strengths), by_topic=True),
        agrees_with_training=lambda folder: load(folder).stored.agrees_with_training(),
    )
    gate_stage(workspace, "scorer", trial, workspace.settings.scorer_gate)
