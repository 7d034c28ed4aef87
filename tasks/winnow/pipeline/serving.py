"""Stored models behind the row cache: a text that a version has seen is never computed again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from winnow.cache import Cache
from winnow.causal.export import StoredScorer
from winnow.code_version import code_version
from winnow.files import content_hash
from winnow.graph.extraction.export import StoredExtractor
from winnow.news.neutraliser import Neutraliser, canonical_order
from winnow.news.records import Article, Neutral
from winnow.records import Claim, Mention
from winnow.workspace import Workspace


class CachedScorer:
    def __init__(self, workspace: Workspace, folder: Path, version: str | None = None) -> None:
        self._workspace, self._folder = workspace, folder
        producer = f"scorer {version or content_hash(folder)} {code_version('causal.export')}"
        self.cache: Cache[float] = Cache(workspace.cache, producer, float)

    @cached_property
    def stored(self) -> StoredScorer:
        return StoredScorer(self._folder, self._workspace.backbones)

    def strengths(self, claims: Sequence[Claim]) -> list[float]:
        return self.cache.map(claims, lambda new: self.stored.strengths(new))


class CachedExtractor:
    def __init__(self, workspace: Workspace, folder: Path, version: str | None = None) -> None:
        self._workspace, self._folder = workspace, folder
        producer = f"extractor {version or content_hash(folder)} {code_version('graph.extraction.export')}"
        self.cache: Cache[list[Mention]] = Cache(workspace.cache, producer, list[Mention])

    @cached_property
    def stored(self) -> StoredExtractor:
        return StoredExtractor(self._folder, self._workspace.backbones)

    def mentions(self, texts: Sequence[str]) -> list[list[Mention]]:
        """`texts` are single sentences."""
        return self.cache.map(texts, lambda new: self.stored.mentions(new))


class CachedNeutraliser:
    def __init__(self, workspace: Workspace, folder: Path, version: str | None = None) -> None:
        self._workspace, self._folder = workspace, folder
        producer = f"summariser {version or content_hash(folder)} {code_version('news.neutraliser')}"
        self.cache: Cache[Neutral] = Cache(workspace.cache, producer, Neutral)

    @cached_property
    def stored(self) -> Neutraliser:
        return Neutraliser(self._folder, self._workspace.backbones)

    def neutralize(self, stories: Sequence[Sequence[Article]]) -> list[Neutral]:
        orders = list(map(canonical_order, stories))
        ordered = [tuple(articles[at] for at in order) for articles, order in zip(stories, orders, strict=True)]
        results = self.cache.map(ordered, lambda new: self.stored.neutralize(new))
        return [
            replace(result, articles=tuple(result.articles[order.index(at)] for at in range(len(order))))
            for result, order in zip(results, orders, strict=True)
        ]
