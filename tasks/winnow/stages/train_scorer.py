"""Trains the scorer."""

from pathlib import Path

from winnow.causal.stored import ScorerManifest
from winnow.files import read_records, write_json
from winnow.learning.backbones import check_reads, fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.pipeline.training import train_stage
from winnow.records import LabelledPair
from winnow.workspace import Workspace

_PROBES = 24


def run(workspace: Workspace) -> None:
    train_stage(workspace, "train_scorer", train)


def train(workspace: Workspace, folder: Path, checkpoint: Path) -> list[float]:
    from winnow.causal.scorer import Scorer
    from winnow.causal.training import train_scorer
    from winnow.learning.weights import save_weights

    plan = workspace.settings.scorer
    files = (workspace.build / "training" / "train.jsonl", workspace.build / "augmentation" / "pairs.jsonl")
    pairs = [pair for path in files for pair in read_records(path, LabelledPair)]
    scorer = Scorer(fetch_backbone(plan.backbone, workspace.backbones), plan)
    check_reads(scorer.encoder.tokenizer, [f"{pair.cause} {pair.effect}" for pair in pairs], plan.backbone)
    curve = train_scorer(scorer, pairs, plan, checkpoint)
    save_weights(scorer, folder)
    probes = [pair.claim for pair in pairs[:_PROBES]]
    write_json(folder / MANIFEST, ScorerManifest(plan, tuple(zip(probes, scorer.logits(probes), strict=True))))
    return curve
