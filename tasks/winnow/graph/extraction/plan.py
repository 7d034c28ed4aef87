"""The extractor's training settings."""

from dataclasses import dataclass

from winnow.learning.plan import Plan


@dataclass(frozen=True, kw_only=True)
class ExtractorPlan(Plan):
    head_width: int = 192
    threshold: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.head_width < 1 or not 0 < self.threshold < 1:
            raise ValueError("head_width must be above 0, and threshold between 0 and 1")
