"""A night with 1% new reports, beside building the same graph from nothing with the same live models."""

import csv
import random
import shutil
import tempfile
from pathlib import Path

import winnow
from bench.timing import command, show, timed
from winnow.files import read_records
from winnow.pipeline.definition import read_stages
from winnow.records import LabelledPair
from winnow.text import language

_FRAMES = ("{}，导致{}。", "经查，{}，造成{}。", "由于{}，{}。", "{}后，{}。")


def run(project: winnow.Project, scale: float) -> None:
    pairs = read_records(project.workspace.build / "pairs" / "train.jsonl", LabelledPair)
    pairs, chance = [pair for pair in pairs if language(pair.cause) == "zh"], random.Random(0)

    def add(root: Path, name: str, count: int) -> None:
        with (root / "data" / "reports" / name).open("w", encoding="utf-8", newline="") as file:
            texts = (
                chance.choice(_FRAMES).format(chance.choice(pairs).cause, chance.choice(pairs).effect)
                for _ in range(count)
            )
            csv.writer(file).writerows([["text"], *([text] for text in texts)])

    for size in (round(2000 * scale), round(20_000 * scale)):
        with tempfile.TemporaryDirectory() as folder:
            scratch = winnow.init(Path(folder, "workspace"), empty=True)
            root, stages = scratch.workspace.root, read_stages(scratch.workspace.pipeline).values()
            shutil.copytree(project.workspace.models, scratch.workspace.models)
            words = ["run", *(f"--stage={stage.name}" for stage in stages if stage.group in ("prepare", "graph"))]
            try:
                add(root, "all.csv", size)
                rebuild = timed(lambda root=root, words=words: command(root, *words))
                add(root, "new.csv", size // 100)
                night = timed(lambda root=root, words=words: command(root, *words))
            finally:
                scratch.database.server.stop()
        show("A night with 1% new reports", "command", size, night, "A full rebuild", rebuild)
