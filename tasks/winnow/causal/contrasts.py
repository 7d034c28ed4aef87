"""Sets each true claim against false ones that a shortcut could not tell from it."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from winnow.causal.plan import Negative
from winnow.records import Claim, LabelledPair
from winnow.text import language

_DRAWS = 20


@dataclass(frozen=True, slots=True)
class Contrast:
    pair: LabelledPair
    negatives: dict[Negative, Claim]


def contrasts(pairs: Sequence[LabelledPair], chance: random.Random) -> list[Contrast]:
    """One contrast for each true pair. No negative is a claim that `pairs` holds to be true."""
    true_pairs = [pair for pair in pairs if pair.label]
    known = {pair.claim for pair in true_pairs}
    pools: dict[tuple[str, str, str], list[LabelledPair]] = defaultdict(list)
    for pair in true_pairs:
        pools[_pool(pair)].append(pair)
    result = []
    for pair in true_pairs:
        claim = pair.claim
        negatives: dict[Negative, Claim] = {
            "reversed": Claim(pair.effect, "" if pair.feedback else pair.cause, pair.sign),
            "edited_cause": claim._replace(cause=pair.edited_cause),
            "wrong_effect": claim._replace(effect=pair.wrong_effect),
            "unrelated": claim._replace(effect=_unrelated_effect(pair, pools[_pool(pair)], chance)),
            "opposite_sign": claim._replace(sign="promotes" if pair.sign == "suppresses" else "suppresses"),
        }
        usable = {kind: other for kind, other in negatives.items() if all(other) and other not in known}
        result.append(Contrast(pair, usable))
    return result


def _pool(pair: LabelledPair) -> tuple[str, str, str]:
    # An effect from another language, sign or collection would stand out by its form alone.
    return language(pair.effect), pair.sign, pair.origin


def _unrelated_effect(pair: LabelledPair, pool: Sequence[LabelledPair], chance: random.Random) -> str:
    """The effect of some other cause, from another topic where there is one."""
    others = [other for other in chance.choices(pool, k=_DRAWS) if other.group != pair.group]
    return next((other.effect for other in sorted(others, key=lambda other: other.topic == pair.topic)), "")
