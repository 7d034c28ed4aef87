"""Trains the dense retriever, if the settings ask for it and there is something to edit."""

from pathlib import Path

from winnow.files import read_records, write_json
from winnow.learning.backbones import check_reads, fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.pipeline.training import train_stage
from winnow.records import LabelledPair
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    train_stage(workspace, "train_retriever", train)


def train(workspace: Workspace, folder: Path, checkpoint: Path) -> list[float]:
    plan = workspace.settings.retriever
    pairs = read_records(workspace.build / "training" / "seeds.jsonl", LabelledPair)
    write_json(folder / MANIFEST, plan)
    if not pairs:
        return []
    from winnow.causal.augmentation.retriever import Retriever, seeds, train_retriever
    from winnow.learning.weights import save_weights

    retriever = Retriever(fetch_backbone(plan.backbone, workspace.backbones), plan)
    check_reads(retriever.passages.tokenizer, [pair.cause for pair in pairs], plan.backbone)
    curve = train_retriever(retriever, seeds(pairs), plan, checkpoint)
    save_weights(retriever, folder)
    return curve
