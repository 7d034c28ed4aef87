"""Fine-tunes the scorer to rank each true claim above its false neighbours."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from winnow.causal.contrasts import contrasts
from winnow.causal.plan import ScorerPlan
from winnow.causal.scorer import Scorer
from winnow.learning.loop import fit, schedule
from winnow.records import Claim, LabelledPair

# Few claims are stated as "suppresses", so each of them is worth showing with the other sign.
_RARE_SIGN_BOOST = 5


@dataclass(frozen=True, slots=True)
class Ranking:
    true: Claim
    false: tuple[Claim, ...]


def hinge_loss(true: Tensor, false: Tensor, margin: float) -> Tensor:
    """Eq. 11: max(0, α + CPLM(S₁⁻, S₂⁻) − CPLM(S₁⁺, S₂⁺))."""
    return (margin + false - true).clamp(min=0)


def rankings(pairs: Sequence[LabelledPair], plan: ScorerPlan, chance: random.Random) -> list[Ranking]:
    """One epoch: each true pair with a draw of its negatives, and each false pair under some true one."""
    result = []
    for contrast in contrasts(pairs, chance):
        shares = {kind: plan.negatives.get(kind, 0) for kind in contrast.negatives}
        if contrast.pair.sign == "suppresses" and "opposite_sign" in shares:
            shares["opposite_sign"] *= _RARE_SIGN_BOOST
        if allowed := [kind for kind, share in shares.items() if share]:
            drawn = [kind for kind in allowed if chance.random() < shares[kind]] or [chance.choice(allowed)]
            result.append(Ranking(contrast.pair.claim, tuple(contrast.negatives[kind] for kind in drawn)))
    true_pairs = [pair for pair in pairs if pair.label]
    partners = {pair.group: pair for pair in true_pairs}
    for pair in pairs:
        if not pair.label:
            result.append(Ranking((partners.get(pair.group) or chance.choice(true_pairs)).claim, (pair.claim,)))
    return result


def ranking_loss(scorer: Scorer, batch: Sequence[Ranking], plan: ScorerPlan) -> Tensor:
    false_claims = [claim for ranking in batch for claim in ranking.false]
    logits = scorer(scorer.tokenize([ranking.true for ranking in batch] + false_claims))
    true, false = logits[: len(batch)], logits[len(batch) :]
    owners = torch.tensor([at for at, ranking in enumerate(batch) for _ in ranking.false], device=logits.device)
    share = torch.tensor([1 / len(ranking.false) for ranking in batch for _ in ranking.false], device=logits.device)
    ranked = (true.sigmoid(), false.sigmoid()) if plan.hinge_on == "score" else (true, false)
    hinge = hinge_loss(ranked[0][owners], ranked[1], plan.margin)
    # The hinge orders claims within a ranking; this term makes scores comparable between rankings.
    pointwise = functional.softplus(-true[owners]) + functional.softplus(false)
    return ((hinge + plan.pointwise_weight * pointwise) * share).sum() / len(batch)


def train_scorer(
    scorer: Scorer, pairs: Sequence[LabelledPair], plan: ScorerPlan, checkpoint: Path | None = None
) -> list[float]:
    steps = schedule(plan, lambda chance: rankings(pairs, plan, chance), _length)
    scorer.encoder.remember_frozen_states(plan.epochs > 1)
    return fit(
        scorer,
        scorer.head,
        steps,
        lambda batch: ranking_loss(scorer, batch, plan),
        plan,
        label="Training the scorer",
        checkpoint=checkpoint,
    )


def _length(ranking: Ranking) -> int:
    # In UTF-8 bytes, Chinese and English texts of as many tokens are about as long.
    return len((ranking.true.cause + ranking.true.effect).encode())
