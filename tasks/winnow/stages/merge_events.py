"""Gives each event one node, however it was worded."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

import numpy

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import read_records, write_json, write_records
from winnow.graph.merging.events import merge_events
from winnow.graph.merging.near_matches import Entail, Models
from winnow.intake.glossary import glossary_with
from winnow.learning.backbones import fetch_backbone
from winnow.records import Evidence
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    settings = workspace.settings.merging
    mentions = [each.mention for each in read_records(workspace.build / "evidence.jsonl", Evidence)]
    counts = Counter(wording for mention in mentions for wording in (mention.cause, mention.effect))
    glossary = glossary_with(workspace.data / "glossary", workspace.settings.intake)
    events = merge_events(counts, glossary, _models(workspace), settings.similarity)
    write_records(workspace.build / "events.jsonl", events)
    write_json(workspace.metrics / "events.json", {"wordings": len(counts), "events": len(events)})


def _models(workspace: Workspace) -> Models | None:
    settings = workspace.settings.merging
    if not settings.backbone or not settings.judge:
        return None
    return Models(
        partial(_embed, workspace, settings.backbone), _entail(workspace, settings.judge), settings.entailment
    )


def _entail(workspace: Workspace, backbone: str) -> Entail:
    @cache
    def judge() -> Entail:
        from winnow.learning.entailment import Judge

        return Judge(fetch_backbone(backbone, workspace.backbones))

    verdicts: Cache[float] = Cache(
        workspace.cache, f"entailment {backbone} {code_version('learning.entailment')}", float
    )
    return partial(verdicts.map, compute=lambda new: judge()(new))


def _embed(workspace: Workspace, backbone: str, texts: Sequence[str]) -> numpy.ndarray:
    def compute(new: list[str]) -> list[bytes]:
        from winnow.graph.merging.embedding import embed

        return [row.tobytes() for row in embed(new, fetch_backbone(backbone, workspace.backbones)).astype("<f2")]

    vectors: Cache[bytes] = Cache(
        workspace.cache, f"embedding {backbone} {code_version('graph.merging.embedding')}", bytes
    )
    return numpy.array([numpy.frombuffer(row, "<f2") for row in vectors.map(texts, compute)], dtype=numpy.float32)
