"""Drops the edits that would teach the wrong thing, and describes those that are left."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import fmean

from winnow.causal.augmentation.edits import Edit, Generation
from winnow.records import LabelledPair
from winnow.settings import VerificationSettings
from winnow.text import language, match_key, pair_key, words

# The probability that each first text entails the second.
Entails = Callable[[Sequence[tuple[str, str]]], Sequence[float]]


def edit_distance(edit: Edit) -> float:
    """The share of words that differ, from 0 to 1."""
    return 1 - SequenceMatcher(None, words(edit.pair.cause), words(edit.cause), autojunk=False).ratio()


def verify(
    edits: Sequence[Edit],
    held_out: Set[str],
    true: Set[str],
    entails: Entails | None,
    settings: VerificationSettings,
    *,
    flips: bool,
) -> list[Edit]:
    """`held_out` and `true` are the `pair_key`s of test rows and of true training pairs.

    The judge is asked whether the new cause still says what the old one did, for then the effect still follows.
    It is not asked whether the effect follows: it would drop exactly the edits that a model gets wrong.
    """

    def fault(edit: Edit) -> str:
        key = pair_key(edit.cause, edit.pair.effect)
        faults = {
            "unchanged": match_key(edit.cause) in (match_key(edit.pair.cause), match_key(edit.pair.edited_cause)),
            "changed_language": language(edit.cause) != language(edit.pair.cause),
            "changed_too_much": flips and edit_distance(edit) > settings.max_distance,
            "repeats_the_effect": match_key(edit.pair.effect) in match_key(edit.cause),
            "repeats_a_test_row": key in held_out,
            "known_to_be_true": key in true,
        }
        return next((name for name, found in faults.items() if found), "")

    checked = [replace(edit, dropped=fault(edit)) for edit in edits]
    pending = [edit for edit in checked if not edit.dropped]
    if entails is None or not pending:
        return checked
    same = entails([(edit.cause, edit.pair.cause) for edit in pending])
    failed = {edit for edit, belief in zip(pending, same, strict=True) if (belief >= settings.entailment) == flips}
    reason = "did_not_flip" if flips else "changed_meaning"
    return [replace(edit, dropped=reason) if edit in failed else edit for edit in checked]


def as_pair(edit: Edit, *, flips: bool) -> LabelledPair:
    """A counterfactual is a false pair in the group, and so the split, of its original."""
    changed = replace(edit.pair, cause=edit.cause, edited_cause="")
    return replace(changed, label=False, wrong_effect="") if flips else changed


def report(generation: Generation, edits: Sequence[Edit]) -> dict[str, str | float]:
    kept = [edit for edit in edits if not edit.dropped]
    new_words = [word for edit in kept for word in set(words(edit.cause)) - set(words(edit.pair.cause))]
    bigrams = [bigram for edit in kept for bigram in pairwise(words(edit.cause))]
    return {
        "generator": generation.generator,
        "edits": len(edits),
        "kept": len(kept),
        **{f"dropped_{reason}": n for reason, n in sorted(Counter(e.dropped for e in edits if e.dropped).items())},
        **{f"failed_{kind}": count for kind, count in sorted(generation.failures.items())},
        "mean_edit_distance": round(fmean(map(edit_distance, kept)), 3) if kept else 0,
        "distinct_new_words": len(set(new_words)),
        "distinct_bigram_share": round(len(set(bigrams)) / max(len(bigrams), 1), 3),
        "requests": generation.requests,
        "tokens": generation.tokens,
    }
