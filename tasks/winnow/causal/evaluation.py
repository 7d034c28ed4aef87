"""How often a true claim outranks each kind of false one, and how well strengths are calibrated."""

import math
import random
from collections.abc import Callable, Sequence

from winnow.causal.calibration import Judged, calibration_error
from winnow.causal.contrasts import Contrast, contrasts
from winnow.records import Claim, LabelledPair
from winnow.release.measurement import Measurement
from winnow.text import language

Score = Callable[[Sequence[Claim]], Sequence[float]]


def fixed_contrasts(pairs: Sequence[LabelledPair]) -> list[Contrast]:
    """The same negatives for every model. The opposite sign is tried only on suppressing claims."""
    found = contrasts(pairs, random.Random(0))
    for contrast in found:
        if contrast.pair.sign == "promotes":
            contrast.negatives.pop("opposite_sign", None)
    return found


def claims_of(pairs: Sequence[LabelledPair]) -> list[Claim]:
    negatives = [claim for contrast in fixed_contrasts(pairs) for claim in contrast.negatives.values()]
    return [pair.claim for pair in pairs] + negatives


def score_all(pairs: Sequence[LabelledPair], score: Score) -> dict[Claim, float]:
    claims = claims_of(pairs)
    return dict(zip(claims, score(claims), strict=True))


def judged(pairs: Sequence[LabelledPair], scores: dict[Claim, float]) -> list[Judged]:
    """Each true claim weighs as much as all its negatives together, so a strength of 0.5 means even odds."""
    rows = [Judged(scores[pair.claim], pair.label, 1) for pair in pairs]
    for contrast in fixed_contrasts(pairs):
        rows += [Judged(scores[claim], False, 1 / len(contrast.negatives)) for claim in contrast.negatives.values()]
    return rows


def measure(pairs: Sequence[LabelledPair], strengths: dict[Claim, float], *, by_topic: bool = False) -> Measurement:
    result = Measurement()
    for contrast in fixed_contrasts(pairs):
        pair = contrast.pair
        for kind, negative in contrast.negatives.items():
            win = _win(strengths[pair.claim] - strengths[negative])
            slices = (
                kind,
                language(pair.cause + pair.effect),
                *([f"topic/{pair.topic}"] if by_topic and pair.topic else []),
            )
            for name in ("accuracy", *(f"accuracy/{each}" for each in slices)):
                result.count(name, pair.group, win)
    if pairs:
        result.scalars["calibration_error"] = calibration_error(judged(pairs, strengths))
    return result


def measure_choices(pairs: Sequence[LabelledPair], score: Score) -> Measurement:
    """Accuracy by topic on two-way questions: each pair against its own wrong answer, or else its reversal."""
    rivals = [
        pair.claim._replace(effect=pair.wrong_effect)
        if pair.wrong_effect
        else Claim(*((pair.edited_cause, pair.effect) if pair.edited_cause else (pair.effect, pair.cause)), pair.sign)
        for pair in pairs
    ]
    scores = score([pair.claim for pair in pairs] + rivals)
    result = Measurement()
    for pair, true, false in zip(pairs, scores, scores[len(pairs) :], strict=False):
        result.count(pair.topic, pair.group, _win(true - false))
    return result


def _win(lead: float) -> float:
    return lead if math.isnan(lead) else 0.5 if lead == 0 else float(lead > 0)
