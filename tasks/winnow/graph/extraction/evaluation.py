"""Pair F1: a found pair counts when both of its spans overlap a labelled pair's, one to one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from winnow.records import LabelledSentence, Mention
from winnow.release.measurement import Measurement
from winnow.text import language

MINIMUM_OVERLAP = 0.5


@dataclass(frozen=True, slots=True)
class Tally:
    """Pair counts of one sentence. `right` are the matched pairs whose sign and kind agree too."""

    labelled: int
    found: int
    matched: int
    right: int


def dice(first: str, second: str) -> float:
    return 2 * (Counter(first) & Counter(second)).total() / (len(first) + len(second))


def tally(labelled: Sequence[Mention], found: Sequence[Mention]) -> Tally:
    overlaps = {
        (gold, guess): min(dice(gold.cause, guess.cause), dice(gold.effect, guess.effect))
        for gold in labelled
        for guess in found
    }
    matches: dict[Mention, Mention] = {}
    for gold, guess in sorted(overlaps, key=overlaps.__getitem__, reverse=True):
        if overlaps[gold, guess] >= MINIMUM_OVERLAP and gold not in matches and guess not in matches.values():
            matches[gold] = guess
    right = sum((gold.sign, gold.kind) == (guess.sign, guess.kind) for gold, guess in matches.items())
    return Tally(len(labelled), len(found), len(matches), right)


def measure(sentences: Sequence[LabelledSentence], found: Sequence[Sequence[Mention]]) -> Measurement:
    result = Measurement()
    for sentence, pairs in zip(sentences, found, strict=True):
        counts = tally(sentence.pairs, pairs)
        for name in ("f1", f"f1/{language(sentence.text)}"):
            result.count(name, sentence.text, 2 * counts.matched, counts.labelled + counts.found)
        result.count("precision", sentence.text, counts.matched, counts.found)
        result.count("recall", sentence.text, counts.matched, counts.labelled)
        result.count("sign_and_kind", sentence.text, counts.right, counts.matched)
    return result
