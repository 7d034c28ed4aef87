"""A stored summariser behind the row cache: a story that a version has seen is never written again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import content_hash
from winnow.news.neutraliser import Neutraliser, canonical_order
from winnow.news.records import Article, Neutral
from winnow.workspace import Workspace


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
