"""Asks an inference model whether one text follows from another."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from winnow.errors import SettingsError
from winnow.learning import families
from winnow.learning.encoder import Encoder, Tokens
from winnow.learning.packing import in_length_batches
from winnow.learning.plan import Plan


class Judge:
    def __init__(self, backbone: Path) -> None:
        self._encoder = Encoder(backbone, Plan(backbone=backbone.name, tuned_layers=1, max_tokens=128)).eval()
        self._encoder.prepare_to_serve()
        labels = {label.lower(): index for index, label in self._encoder.model.config.id2label.items()}
        if "entailment" not in labels:
            raise SettingsError(
                f"The model {backbone.name} has no entailment label. A judge must be an inference model."
            )
        self._entailment = labels["entailment"]

    @torch.inference_mode()
    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each pair, the probability that the first text entails the second."""
        tokens = self._encoder.tokenize([first for first, _ in pairs], [second for _, second in pairs])
        label = f"Comparing {len(tokens):,} pairs of texts"
        return in_length_batches(tokens, self._encoder.device, self._chances, label).tolist()

    def _chances(self, tokens: Sequence[Tokens]) -> Tensor:
        states, _ = self._encoder(tokens, first_only=True)
        return families.classify(self._encoder.model, states).softmax(-1)[:, self._entailment]
