"""Trains the detector, and on other articles the judge."""

from pathlib import Path

from winnow.files import read_json, read_records
from winnow.news.records import Article
from winnow.pipeline.training import train_stage
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    train_stage(workspace, "train_detector", train)


def train(workspace: Workspace, folder: Path, checkpoint: Path) -> list[float]:
    from winnow.news.detector.stored import Detector, DetectorManifest

    articles = workspace.build / "articles"
    manifest = DetectorManifest(workspace.settings.detector, read_json(articles / "outlets.json", list[str]))
    curves = [
        Detector(manifest, workspace.backbones).learn(
            read_records(articles / f"{name}.jsonl", Article), folder / name, checkpoint.with_stem(name)
        )
        for name in ("detector", "judge")
    ]
    return curves[0]
