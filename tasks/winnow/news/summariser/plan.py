"""The summariser's training settings."""

from dataclasses import dataclass
from typing import Literal

from winnow.learning.plan import Plan


@dataclass(frozen=True, kw_only=True)
class SummariserPlan(Plan):
    """`tuned_layers` counts the encoder's top layers. The whole decoder is tuned."""

    max_summary_tokens: int = 160
    max_stories: int | None = None
    shortlist: int | None = None
    shuffle: bool = True
    replace_words: bool = True
    tie_weight: float = 0.7
    tie_form: Literal["derived", "printed"] = "derived"
    tie_share: float = 1
    bias_weight: float = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tie_weight < 0 or self.bias_weight < 0:
            raise ValueError("tie_weight and bias_weight cannot be negative")
        if not 0 < self.tie_share <= 1:
            raise ValueError("tie_share must be above 0, and at most 1")
        if not 16 <= self.max_summary_tokens <= 512:
            raise ValueError("max_summary_tokens must be between 16 and 512")
        if any(count is not None and count <= 0 for count in (self.max_stories, self.shortlist)):
            raise ValueError("max_stories and shortlist must be above 0")
