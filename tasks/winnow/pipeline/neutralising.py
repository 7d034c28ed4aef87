"""The summariser, behind the row cache."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from winnow.news.neutraliser import Neutraliser, canonical_order
from winnow.news.records import Article, Neutral
from winnow.pipeline.cached_model import CachedModel
from winnow.workspace import Workspace


class CachedNeutraliser(CachedModel[Neutraliser, Neutral]):
    def __init__(self, workspace: Workspace, model: Path | str) -> None:
        super().__init__(workspace, model, "summariser", Neutraliser, Neutral)

    def neutralize(self, stories: Sequence[Sequence[Article]]) -> list[Neutral]:
        orders = list(map(canonical_order, stories))
        ordered = [tuple(articles[at] for at in order) for articles, order in zip(stories, orders, strict=True)]
        results = self.cache.map(ordered, lambda new: self.stored.neutralize(new))
        return [
            replace(result, articles=tuple(result.articles[order.index(at)] for at in range(len(order))))
            for result, order in zip(results, orders, strict=True)
        ]
