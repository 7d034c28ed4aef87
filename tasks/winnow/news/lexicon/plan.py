"""The lexicon's settings."""

from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class LexiconPlan:
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid"}

    min_count: int = 20
    min_outlets: int = 4
    min_pmi: float = 0.45
    starter_pins: bool = True
    pin: dict[str, tuple[str, ...]] = field(default_factory=dict)
    ban: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.min_count < 1 or self.min_outlets < 1 or not self.min_pmi >= 0:
            raise ValueError("min_count and min_outlets must be at least 1, and min_pmi at least 0")
        for word in (*self.pin, *self.ban, *(word for plainer in self.pin.values() for word in plainer)):
            if not (word.isalpha() and word.islower()):
                raise ValueError(f"pin and ban take single words in lower case, not {word!r}")
