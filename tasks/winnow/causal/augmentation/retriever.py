"""The dense retriever (§2.2.1): two encoders that bring a pair near sentences of like style and opposite meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from winnow.causal.augmentation.rules import paraphrases
from winnow.learning.encoder import Encoder
from winnow.learning.loop import fit, schedule
from winnow.learning.plan import Plan
from winnow.records import LabelledPair

_MOST_PARAPHRASES = 2
# Vectors are of unit length, so eq. 1's dot product needs a scale for eq. 6's softmax to be able to saturate.
_SCALE = 20


@dataclass(frozen=True, slots=True)
class Seed:
    """Eq. 4 and 5: a pair, its cause rewritten to flip the label, and rewordings that do not."""

    pair: LabelledPair
    negatives: tuple[str, ...]


class Retriever(nn.Module):
    def __init__(self, backbone: Path, plan: Plan) -> None:
        super().__init__()
        self.questions, self.passages = Encoder(backbone, plan), Encoder(backbone, plan)

    def question_vectors(self, pairs: Sequence[LabelledPair]) -> Tensor:
        tokens = self.questions.tokenize([pair.cause for pair in pairs], [pair.effect for pair in pairs])
        return self.questions.unit_vectors(tokens)

    def passage_vectors(self, texts: Sequence[str]) -> Tensor:
        return self.passages.unit_vectors(self.passages.tokenize(texts))


def retrieval_loss(similarities: Tensor, positives: Tensor) -> Tensor:
    """Eq. 6: −ln(e^sim(q, p⁺) / (e^sim(q, p⁺) + Σ e^sim(q, p⁻))), with a row of similarities for each question."""
    return (similarities.logsumexp(1) - similarities.gather(1, positives[:, None])[:, 0]).mean()


def seeds(pairs: Sequence[LabelledPair]) -> list[Seed]:
    """The cause as it stands is its own closest paraphrase."""
    return [
        Seed(pair, (pair.cause, *paraphrases(pair.cause)[:_MOST_PARAPHRASES])) for pair in pairs if pair.edited_cause
    ]


def train_retriever(retriever: Retriever, examples: Sequence[Seed], plan: Plan, checkpoint: Path | None) -> list[float]:
    def loss(batch: Sequence[Seed]) -> Tensor:
        # The other questions' passages serve as easy negatives.
        texts = list(dict.fromkeys(text for seed in batch for text in (seed.pair.edited_cause, *seed.negatives)))
        similarities = retriever.question_vectors([seed.pair for seed in batch]) @ retriever.passage_vectors(texts).T
        positives = torch.tensor([texts.index(seed.pair.edited_cause) for seed in batch], device=similarities.device)
        return retrieval_loss(_SCALE * similarities, positives)

    for encoder in (retriever.questions, retriever.passages):
        encoder.remember_frozen_states(plan.epochs > 1)
    steps = schedule(plan, lambda _: examples, lambda seed: len(seed.pair.cause.encode()))
    return fit(retriever, [], steps, loss, plan, label="Training the retriever", checkpoint=checkpoint)
