"""The live scorer, beside sentence-transformers' CrossEncoder on the same backbone."""

import csv
import random
import tempfile
from pathlib import Path

import httpx

from bench.timing import command, show, site, timed
from winnow import Project
from winnow.causal.stored import StoredScorer
from winnow.files import read_records
from winnow.learning.backbones import fetch_backbone
from winnow.records import LabelledPair

_SINGLES = 21


def run(project: Project, scale: float) -> None:
    workspace, sizes = project.workspace, [round(100 * scale), round(1000 * scale)]
    pairs = read_records(workspace.build / "pairs" / "train.jsonl", LabelledPair)

    def fresh(count: int) -> list[tuple[str, str]]:
        """Never seen before, so that the cache of scores is no help."""
        return [(random.choice(pairs).cause, random.choice(pairs).effect) for _ in range(count)]

    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            with Path(folder, "pairs.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("cause", "effect"), *fresh(size)])
            show(
                "Score pairs, with loading",
                "command",
                size,
                timed(lambda: command(workspace.root, "score", "--file", file.name)),
            )
    with site(workspace.root) as address, httpx.Client(base_url=address, timeout=120) as client:

        def ask() -> None:
            client.get("/api/score", params=dict(zip(("cause", "effect"), *fresh(1), strict=True))).raise_for_status()

        ask()
        show("Score a pair and its reversal, warm", "HTTP", 2, timed(ask, _SINGLES))

    project.score(fresh(8))
    batches, singles = list(map(fresh, sizes)), fresh(_SINGLES)
    ours = [timed(lambda own=own: project.score(own)) for own in batches]
    in_turn = iter(singles)
    one = timed(lambda: project.score([next(in_turn)]), _SINGLES)

    import torch
    from sentence_transformers import CrossEncoder

    from winnow.learning.device import matmul_type, pick_device

    registry = project.registry("scorer")
    backbone = StoredScorer(registry.path(registry.require_live()), workspace.backbones).manifest.plan.backbone
    for kind in dict.fromkeys((torch.float32, matmul_type(pick_device()))):
        peer = CrossEncoder(str(fetch_backbone(backbone, workspace.backbones)), model_kwargs={"dtype": kind})
        peer.predict(fresh(8))
        name, waiting = f"`CrossEncoder`, {str(kind).removeprefix('torch.')}", iter(singles)
        for own, timing in zip(batches, ours, strict=True):
            show("Score pairs", "Python", len(own), timing, name, timed(lambda own=own, peer=peer: peer.predict(own)))
        theirs = timed(lambda peer=peer, waiting=waiting: peer.predict([next(waiting)]), _SINGLES)
        show("Score one pair, warm", "Python", 1, one, name, theirs)
