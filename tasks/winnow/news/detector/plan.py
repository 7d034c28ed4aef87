"""The detector's training settings."""

from dataclasses import dataclass
from typing import Literal

from winnow.learning.plan import Plan


@dataclass(frozen=True, kw_only=True)
class DetectorPlan(Plan):
    """A linear detector takes only the vocabulary from its backbone, and ignores the settings of layers and steps."""

    kind: Literal["linear", "transformer"] = "linear"
    max_articles: int = 40_000
    penalty: float = 0.7

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_articles <= 0 or not self.penalty > 0:
            raise ValueError("max_articles and penalty must be above 0")
