"""Joins paraphrases: near vectors propose a pair, the guards screen it, and a judge decides."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.guards import adds_a_word, conflict, guard, may_be_paraphrases
from winnow.graph.merging.neighbours import near_rows
from winnow.graph.merging.reading import Reading

Embed = Callable[[Sequence[str]], NDArray[np.floating]]
Question = tuple[str, str]
Entail = Callable[[Sequence[Question]], Sequence[float]]
_PROPOSALS_PER_KEY = 2


@dataclass(frozen=True, slots=True)
class Models:
    """`entail` gives the probability that one wording entails the next, which must reach `entailment`."""

    embed: Embed
    entail: Entail
    entailment: float


def join_near_matches(
    readings: Sequence[Reading], glossary: Glossary, models: Models, similarity: float
) -> list[list[int]]:
    """Groups of positions in `readings`. Earlier readings found the groups, and come first in them.

    A reading must be a paraphrase of the founder itself, so a chain of paraphrases cannot drift.
    """
    groups = {place: [place] for place in range(len(readings))}
    proposals = list(_proposals(readings, glossary, models.embed, similarity))
    questions = [_questions(readings[place], readings[founder]) for place, founder in proposals]
    for (place, founder), same in zip(proposals, _all_entailed(questions, models), strict=True):
        free = same and place in groups and founder in groups
        if free and not any(conflict(readings[place], readings[member], glossary) for member in groups[founder]):
            groups[founder] += groups.pop(place)
    return list(groups.values())


def _proposals(
    readings: Sequence[Reading], glossary: Glossary, embed: Embed, similarity: float
) -> Iterator[tuple[int, int]]:
    """Each position with the nearest earlier ones that the guards allow, in order within each guard."""
    by_guard = defaultdict(list)
    for place, reading in enumerate(readings):
        by_guard[guard(reading, glossary)].append(place)
    blocks = [places for places in by_guard.values() if len(places) > 1]
    if not blocks:
        return
    vectors = np.asarray(embed([readings[place].name for places in blocks for place in places]), np.float32)
    for places, block in zip(blocks, np.split(vectors, np.cumsum([*map(len, blocks[:-1])], dtype=int)), strict=True):
        for place, near in zip(places, near_rows(block, similarity), strict=True):
            earlier = (places[row] for row in near if places[row] < place)
            allowed = (other for other in earlier if may_be_paraphrases(readings[place], readings[other], glossary))
            yield from ((place, other) for other in islice(allowed, _PROPOSALS_PER_KEY))


def _questions(one: Reading, other: Reading) -> list[Question]:
    """What must be entailed. The shorter wording is less likely to entail the longer, so that is asked first."""
    for fuller, plainer in ((one, other), (other, one)):
        if adds_a_word(fuller, plainer):
            return [(fuller.name, plainer.name)]
    shorter, longer = sorted((one.name, other.name), key=lambda name: (len(name), name))
    return [(shorter, longer), (longer, shorter)]


def _all_entailed(questions: Sequence[list[Question]], models: Models) -> list[bool]:
    """A second question is asked only if the first passed."""
    passed: set[Question] = set()
    for turn in (0, 1):
        if asked := [each[turn] for each in questions if len(each) > turn and passed.issuperset(each[:turn])]:
            chances = zip(asked, models.entail(asked), strict=True)
            passed.update(question for question, chance in chances if chance >= models.entailment)
    return [passed.issuperset(each) for each in questions]
