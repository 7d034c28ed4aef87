"""Chooses what the scorer trains on, out of the workspace's pairs and the public ones."""

from collections.abc import Sequence
from dataclasses import replace

from winnow.records import LabelledPair
from winnow.settings import TrainingDataSettings
from winnow.text import digest, language, pair_keys


def corrected_training_pairs(
    labelled: Sequence[LabelledPair], corrections: Sequence[LabelledPair]
) -> list[LabelledPair]:
    """A correction replaces any training pair on the same claim. One on a held-out pair is not trained on."""
    held_out = {key for pair in labelled if pair.split != "train" for key in pair_keys(pair)}
    usable = [pair for pair in corrections if held_out.isdisjoint(pair_keys(pair))]
    judged = {key for pair in usable for key in pair_keys(pair)}
    return [pair for pair in labelled if pair.split == "train" and judged.isdisjoint(pair_keys(pair))] + usable


def select(pairs: Sequence[LabelledPair], settings: TrainingDataSettings) -> list[LabelledPair]:
    chosen = [pair for pair in pairs if language(pair.cause + pair.effect) in settings.languages]
    if not settings.written_edits:
        # Where a pair has no wrong effect, its other cause is the question's wrong answer, and no added edit.
        chosen = [
            replace(pair, edited_cause="") if pair.wrong_effect else pair
            for pair in chosen
            if pair.origin != "copa-mirrored"
        ]
    return sample(chosen, settings.max_pairs)


def sample(pairs: Sequence[LabelledPair], most: int | None) -> list[LabelledPair]:
    """By hash, so that a few more pairs leave the sample nearly as it was."""
    return sorted(pairs, key=lambda pair: digest(pair.group, pair.cause, pair.effect))[:most]
