"""The paper's detector: a fine-tuned transformer. RoBERTa stands in for BERT, because it has BART's vocabulary."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from winnow.learning.encoder import Encoder, Tokens
from winnow.learning.loop import fit, schedule
from winnow.learning.packing import Packing, in_length_batches
from winnow.news.detector.plan import DetectorPlan
from winnow.news.records import STANCES


class TransformerDetector(nn.Module):
    def __init__(self, backbone: Path, plan: DetectorPlan) -> None:
        super().__init__()
        torch.manual_seed(plan.seed)
        self._plan = plan
        self.encoder = Encoder(backbone, plan)
        self.tokenizer = self.encoder.tokenizer
        self.head = nn.Linear(self.encoder.width, len(STANCES), device=self.encoder.device)

    def forward(self, texts: Sequence[Tokens]) -> Tensor:
        logits: Tensor = self.head(self.encoder(texts, first_only=True)[0])
        return logits

    def logits(self, texts: Sequence[str]) -> Tensor:
        return in_length_batches(self.encoder.tokenize(texts), self.encoder.device, self).cpu()

    def soft_logits(self, chances: Tensor, vocabulary: Tensor, packing: Packing) -> Tensor:
        """From the expected embedding of each token, which has a gradient."""
        model, fast = self.encoder.model.base_model, self.encoder.matmul_type
        expected = packing.pad(chances @ model.get_input_embeddings().weight[vocabulary].float())
        with torch.autocast(chances.device.type, fast, enabled=fast != torch.float32):
            states = model(inputs_embeds=expected, attention_mask=packing.mask).last_hidden_state
        logits: Tensor = self.head(states[:, 0].float())
        return logits

    def learn(self, texts: Sequence[str], stances: Tensor, weights: Tensor, checkpoint: Path | None) -> list[float]:
        tokens = self.encoder.tokenize(texts)

        def loss(batch: Sequence[int]) -> Tensor:
            logits = self([tokens[at] for at in batch]).cpu()
            return (
                functional.cross_entropy(logits, stances[list(batch)], reduction="none") * weights[list(batch)]
            ).mean()

        steps = schedule(self._plan, lambda _: range(len(tokens)), lambda at: len(tokens[at]))
        head = list(self.head.parameters())
        return fit(self, head, steps, loss, self._plan, label="Training the detector", checkpoint=checkpoint)
