"""Fits the scorer's calibration on the validation pairs, which makes the checkpoint a candidate."""

import shutil
from dataclasses import replace

from winnow.causal.calibration import fit_calibration
from winnow.causal.evaluation import judged, measure, measure_choices, score_all
from winnow.causal.export import StoredScorer
from winnow.files import read_records, replacing, write_json
from winnow.learning.plan import MANIFEST
from winnow.records import LabelledPair
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    checkpoint = workspace.build / "scorer" / "checkpoint"
    scorer = StoredScorer(checkpoint, workspace.backbones)
    pairs = read_records(workspace.build / "pairs" / "validation.jsonl", LabelledPair)
    logits = score_all(pairs, scorer.model.logits)
    calibration = fit_calibration(judged(pairs, logits))
    with replacing(checkpoint.with_name("candidate")) as candidate:
        shutil.copytree(checkpoint, candidate, copy_function=shutil.copyfile)
        write_json(candidate / MANIFEST, replace(scorer.manifest, calibration=calibration))
    strengths = {claim: calibration.strength(logit) for claim, logit in logits.items()}
    public = measure_choices(
        read_records(workspace.build / "training" / "validation.jsonl", LabelledPair), scorer.model.logits
    )
    write_json(workspace.metrics / "scorer_validation.json", measure(pairs, strengths).figures() | public.figures())
