"""Fine-tunes the scorer to rank each true claim above its false neighbours."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from winnow.causal.contrasts import Contrast, contrasts
from winnow.causal.plan import ScorerPlan
from winnow.causal.scorer import Scorer
from winnow.learning.loop import fit, schedule
from winnow.records import OWN_ORIGINS, Claim, LabelledPair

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
    """One epoch: each true pair against a draw of its negatives, and against the pairs labelled false beside it."""
    found = contrasts(pairs, chance)
    labelled_false = _assign_false_pairs(pairs, chance)
    for origin, most in plan.pairs_per_epoch.items():
        own = [contrast for contrast in found if contrast.pair.origin == origin]
        found = [contrast for contrast in found if contrast.pair.origin != origin] + chance.sample(
            own, min(most, len(own))
        )
    drawn = (Ranking(each.pair.claim, (*_draw(each, plan, chance), *labelled_false[each.pair])) for each in found)
    return [ranking for ranking in drawn if ranking.false]


def _draw(contrast: Contrast, plan: ScorerPlan, chance: random.Random) -> list[Claim]:
    shares = {kind: share for kind in contrast.negatives if (share := plan.negatives.get(kind))}
    if contrast.pair.sign == "suppresses" and "opposite_sign" in shares:
        shares["opposite_sign"] *= _RARE_SIGN_BOOST
    kinds = [kind for kind, share in shares.items() if chance.random() < share]
    return [contrast.negatives[kind] for kind in kinds or chance.sample(list(shares), min(len(shares), 1))]


def _assign_false_pairs(pairs: Sequence[LabelledPair], chance: random.Random) -> dict[LabelledPair, list[Claim]]:
    """Each goes under the true pair of its group that has its effect, or else under any of the workspace's own."""
    true_pairs = [pair for pair in pairs if pair.label]
    originals = {(pair.group, pair.effect): pair for pair in true_pairs}
    own = [pair for pair in true_pairs if pair.origin in OWN_ORIGINS] or true_pairs
    assigned: dict[LabelledPair, list[Claim]] = defaultdict(list)
    for pair in pairs:
        if not pair.label:
            assigned[originals.get((pair.group, pair.effect)) or chance.choice(own)].append(pair.claim)
    return assigned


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
