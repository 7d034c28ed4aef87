"""Stored models behind the row cache: a text that a version has seen is never computed again."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from winnow.cache import Cache
from winnow.causal.export import StoredScorer
from winnow.code_version import code_version
from winnow.files import content_hash
from winnow.graph.extraction.export import StoredExtractor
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
