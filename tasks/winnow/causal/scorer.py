"""The model that weighs a claim (eq. 8 to 10)."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from winnow.learning import families
from winnow.learning.encoder import Encoder, Tokens
from winnow.learning.int8 import try_int8
from winnow.learning.packing import in_length_batches
from winnow.learning.plan import Plan
from winnow.records import Claim
from winnow.text import fold, language

_SUPPRESSED = {"zh": "{}受到抑制", "en": "{} is held back"}


def wording(claim: Claim) -> tuple[str, str]:
    """The two texts that the model reads. The sign is put into words, which a backbone already knows."""
    cause, effect = (fold(text).rstrip(".。") for text in (claim.cause, claim.effect))
    return cause, _SUPPRESSED[language(effect)].format(effect) if claim.sign == "suppresses" else effect


class Scorer(nn.Module):
    readout: Tensor

    def __init__(self, backbone: Path, plan: Plan) -> None:
        super().__init__()
        torch.manual_seed(plan.seed)
        self.encoder = Encoder(backbone, plan)
        model = self.encoder.model
        self.head = [weight for part in families.head_modules(model) for weight in part.requires_grad_().parameters()]
        # An inference model starts from entailment minus contradiction, any other from its first output.
        labels = [model.config.id2label[index].lower() for index in range(model.config.num_labels)]
        readout = [float(label == "entailment") - float(label == "contradiction") for label in labels]
        start = torch.tensor(readout) if any(readout) else torch.eye(len(labels))[0]
        self.register_buffer("readout", start.to(self.encoder.device), persistent=False)

    def tokenize(self, claims: Sequence[Claim]) -> list[Tokens]:
        texts = [wording(claim) for claim in claims]
        return self.encoder.tokenize([cause for cause, _ in texts], [effect for _, effect in texts])

    def forward(self, claims: Sequence[Tokens]) -> Tensor:
        """WH + b of eq. 10, before the sigmoid."""
        states, _ = self.encoder(claims, first_only=True)
        return families.classify(self.encoder.model, states) @ self.readout

    def try_int8(self, claims: Sequence[Claim], folder: Path) -> bool:
        tokens = sorted(self.tokenize(claims), key=len)
        return try_int8(self.encoder.products, self.encoder.device, lambda: self(tokens), folder)

    @torch.inference_mode()
    def logits(self, claims: Sequence[Claim]) -> list[float]:
        tokens = self.tokenize(claims)
        distinct = list(dict.fromkeys(tokens))
        logits = in_length_batches(distinct, self.encoder.device, self, f"Scoring {len(distinct):,} pairs")
        found = dict(zip(distinct, logits.tolist(), strict=True))
        return [found[text] for text in tokens]
