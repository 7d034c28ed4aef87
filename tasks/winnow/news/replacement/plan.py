"""Word replacement's settings."""

from dataclasses import dataclass
from typing import ClassVar, Literal


@dataclass(frozen=True, kw_only=True)
class ReplacementPlan:
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid"}

    backbone: str
    sentiment: str
    judge: str | None = None
    word_vectors: Literal["embedding", "encoder"] = "encoder"
    candidates: int = 5
    min_word_similarity: float = 0
    min_score: float = 0
    max_surprise: float | None = None

    def __post_init__(self) -> None:
        if self.candidates < 1 or not (-1 <= self.min_word_similarity <= 1 and 0 <= self.min_score <= 1):
            raise ValueError("candidates must be at least 1, and min_word_similarity and min_score at most 1")
