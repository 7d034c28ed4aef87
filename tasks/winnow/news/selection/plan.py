"""How a summary is written."""

from dataclasses import dataclass
from typing import ClassVar, Literal


@dataclass(frozen=True, kw_only=True)
class WritingPlan:
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid"}

    method: Literal["consensus", "beam", "plain"] = "consensus"
    beams: int = 4
    length_penalty: float = 1
    min_tokens: int = 0
    drafts: int = 16
    temperature: float = 1
    agreement: float = 0
    neutrality: float = 0
    min_support: float = 0

    def __post_init__(self) -> None:
        if not (0 < self.beams <= 64 and 0 < self.drafts <= 256 and self.temperature > 0):
            raise ValueError("beams must be 1 to 64, drafts 1 to 256, and temperature above 0")
        if min(self.min_tokens, self.agreement, self.neutrality) < 0 or not 0 <= self.min_support <= 1:
            raise ValueError("min_tokens, agreement and neutrality cannot be negative, and min_support is 0 to 1")
