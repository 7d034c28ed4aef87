"""Decides whether the candidate summariser goes live."""

from functools import cache, partial
from pathlib import Path

from winnow.files import content_hash
from winnow.news.evaluation import for_the_gate
from winnow.pipeline.gating import gate_stage
from winnow.pipeline.measuring import Examiner
from winnow.pipeline.neutralising import CachedNeutraliser
from winnow.release.decide import Trial, describe_gate_set
from winnow.release.measurement import Measurement
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    examiner, load = Examiner(workspace), cache(partial(CachedNeutraliser, workspace))
    stories = examiner.stories("gate")

    def measure(folder: Path) -> Measurement:
        measured = for_the_gate(examiner.measure(load(folder), stories))
        measured.scalars["encoder_spread"] = load(folder).stored.summariser.manifest.spread
        return measured

    trial = Trial(
        gate_set=content_hash(workspace.build / "stories" / "gate.jsonl"),
        checked_on=describe_gate_set([story.origin for story in stories], "stories"),
        measure=measure,
        agrees_with_training=lambda folder: load(folder).stored.summariser.agrees_with_training(),
    )
    gate_stage(workspace, "summariser", trial, workspace.settings.summariser_gate)
