"""Decides whether the candidate extractor goes live, and reports how it does on the test sentences."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from winnow.files import content_hash, read_records, write_json
from winnow.graph.extraction.evaluation import measure
from winnow.pipeline.gating import gate_stage
from winnow.pipeline.serving import CachedExtractor
from winnow.records import LabelledSentence
from winnow.release.decide import Trial, describe_gate_set
from winnow.release.measurement import Measurement
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    folder = workspace.build / "sentences"
    gate, test = (read_records(folder / f"{split}.jsonl", LabelledSentence) for split in ("gate", "test"))
    load = cache(partial(CachedExtractor, workspace))

    def measured(sentences: Sequence[LabelledSentence], model: Path) -> Measurement:
        return measure(sentences, load(model).mentions([sentence.text for sentence in sentences]))

    trial = Trial(
        gate_set=content_hash(folder / "gate.jsonl"),
        checked_on=describe_gate_set([sentence.origin for sentence in gate], "sentences"),
        measure=partial(measured, gate),
        agrees_with_training=lambda model: load(model).stored.agrees_with_training(),
    )
    gate_stage(workspace, "extractor", trial, workspace.settings.extractor_gate)
    candidate = workspace.build / "extractor" / "candidate"
    write_json(workspace.metrics / "extractor.json", {"test": measured(test, candidate).figures()})
