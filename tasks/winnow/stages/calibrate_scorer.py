"""Makes the checkpoint a candidate: in 8-bit integers where it bears them, and calibrated as it will serve."""

import shutil
from dataclasses import replace

from winnow.causal.calibration import fit_calibration
from winnow.causal.evaluation import claims_of, judged, measure, measure_choices, score_all
from winnow.causal.stored import StoredScorer
from winnow.files import read_records, replacing, write_json
from winnow.learning.plan import MANIFEST
from winnow.records import LabelledPair
from winnow.workspace import Workspace

_PAIRS_SURVEYED = 24


def run(workspace: Workspace) -> None:
    checkpoint = workspace.build / "scorer" / "checkpoint"
    scorer = StoredScorer(checkpoint, workspace.backbones)
    pairs = read_records(workspace.build / "pairs" / "validation.jsonl", LabelledPair)
    with replacing(checkpoint.with_name("candidate")) as candidate:
        shutil.copytree(checkpoint, candidate, copy_function=shutil.copyfile)
        if workspace.settings.serving.int8:
            scorer.model.try_int8(claims_of(pairs[:_PAIRS_SURVEYED]), candidate)
        logits = score_all(pairs, scorer.model.logits)
        calibration = fit_calibration(judged(pairs, logits))
        write_json(candidate / MANIFEST, replace(scorer.manifest, calibration=calibration))
    strengths = {claim: calibration.strength(logit) for claim, logit in logits.items()}
    public = measure_choices(
        read_records(workspace.build / "training" / "validation.jsonl", LabelledPair), scorer.model.logits
    )
    write_json(workspace.metrics / "scorer_validation.json", measure(pairs, strengths).figures() | public.figures())
