"""Trains the extractor."""

from pathlib import Path

from winnow.files import read_records, write_json
from winnow.graph.extraction.stored import ExtractorManifest
from winnow.learning.backbones import check_reads, fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.pipeline.training import train_stage
from winnow.records import LabelledSentence
from winnow.workspace import Workspace

_PROBES = 24


def run(workspace: Workspace) -> None:
    train_stage(workspace, "train_extractor", train)


def train(workspace: Workspace, folder: Path, checkpoint: Path) -> list[float]:
    from winnow.graph.extraction.model import Extractor
    from winnow.graph.extraction.training import train_extractor
    from winnow.learning.weights import save_weights

    plan = workspace.settings.extractor
    sentences = read_records(workspace.build / "sentences" / "train.jsonl", LabelledSentence)
    texts = [sentence.text for sentence in sentences]
    extractor = Extractor(fetch_backbone(plan.backbone, workspace.backbones), plan)
    check_reads(extractor.encoder.tokenizer, texts, plan.backbone)
    curve = train_extractor(extractor, sentences, checkpoint)
    save_weights(extractor, folder)
    probes = texts[:: max(len(texts) // _PROBES, 1)]
    found = map(tuple, extractor.mentions(probes))
    write_json(folder / MANIFEST, ExtractorManifest(plan, tuple(map(LabelledSentence, probes, found))))
    return curve
