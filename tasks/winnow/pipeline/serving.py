"""The scorer and the extractor, behind the row cache."""

from collections.abc import Sequence
from pathlib import Path

from winnow.causal.stored import StoredScorer
from winnow.graph.extraction.stored import StoredExtractor
from winnow.pipeline.cached_model import CachedModel
from winnow.records import Claim, Mention
from winnow.workspace import Workspace


class CachedScorer(CachedModel[StoredScorer, float]):
    def __init__(self, workspace: Workspace, model: Path | str) -> None:
        super().__init__(workspace, model, "scorer", StoredScorer, float)

    def strengths(self, claims: Sequence[Claim]) -> list[float]:
        return self.cache.map(claims, lambda new: self.stored.strengths(new))


class CachedExtractor(CachedModel[StoredExtractor, list[Mention]]):
    def __init__(self, workspace: Workspace, model: Path | str) -> None:
        super().__init__(workspace, model, "extractor", StoredExtractor, list[Mention])

    def mentions(self, texts: Sequence[str]) -> list[list[Mention]]:
        """`texts` are single sentences."""
        return self.cache.map(texts, lambda new: self.stored.mentions(new))
