"""Trains the summariser."""

import random
from dataclasses import replace
from pathlib import Path

from winnow.errors import SettingsError
from winnow.files import read_records, write_json
from winnow.learning.backbones import fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.news.records import Story
from winnow.pipeline.training import train_stage
from winnow.workspace import Workspace

_PROBES = 6


def run(workspace: Workspace) -> None:
    train_stage(workspace, "train_summariser", train)


def train(workspace: Workspace, folder: Path, checkpoint: Path) -> list[float]:
    from winnow.learning.weights import save_weights
    from winnow.news.detector.stored import Detector
    from winnow.news.summariser.inputs import Wording
    from winnow.news.summariser.manifest import SummariserManifest, probe_loss
    from winnow.news.summariser.network import Bart
    from winnow.news.summariser.training import lessons, shortlist_of, spread, train_summariser

    plan, stories = workspace.settings.summariser, read_records(workspace.build / "edited_stories.jsonl", Story)
    backbone = fetch_backbone(plan.backbone, workspace.backbones)
    bart, wording = Bart(backbone, plan).eval(), Wording(backbone, plan)
    detector = Detector.load(workspace.build / "detectors" / "detector", workspace.backbones).model
    if plan.bias_weight and not wording.has_vocabulary_of(detector.tokenizer):
        raise SettingsError("detector.backbone must have the summariser's vocabulary, as BART and RoBERTa models do.")
    probes = [replace(each, worlds=None) for each in lessons(stories[:_PROBES], bart, wording, random.Random(0))]
    before = spread(bart, [probe.source for probe in probes])
    curve = train_summariser(bart, wording, stories, detector.soft_logits, checkpoint)
    shortlist = shortlist_of(stories, bart, wording)
    kept = spread(bart, [probe.source for probe in probes]) / before if before else 1
    manifest = SummariserManifest(plan, shortlist, probes, probe_loss(bart, probes, shortlist), round(kept, 4))
    save_weights(bart, folder)
    write_json(folder / MANIFEST, manifest)
    return curve
