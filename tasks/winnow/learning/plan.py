"""How one model is trained. A plain dataclass, so that a bare GPU host can build one."""

from dataclasses import dataclass
from typing import ClassVar

# The file, beside a stored model's weights, that holds its plan.
MANIFEST = "model.json"


@dataclass(frozen=True, kw_only=True)
class Plan:
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid"}

    backbone: str
    layers: int | None = None
    tuned_layers: int | None = None
    max_tokens: int = 96
    epochs: float = 1
    batch_size: int = 16
    learning_rate: float = 5e-5
    head_learning_rate: float = 5e-5
    weight_decay: float = 0.01
    dropout: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("layers", "epochs", "batch_size", "learning_rate", "head_learning_rate"):
            value = getattr(self, name)
            if value is not None and not value > 0:
                raise ValueError(f"{name} must be above 0")
        if self.tuned_layers is not None and self.tuned_layers < 0:
            raise ValueError("tuned_layers cannot be negative")
        if not 16 <= self.max_tokens <= 512:
            raise ValueError("max_tokens must be between 16 and 512")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be at least 0 and below 1")
