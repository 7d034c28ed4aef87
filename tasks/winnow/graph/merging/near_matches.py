"""Joins wordings whose keys differ only in words that the glossary does not know."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import ordered_terms
from winnow.graph.merging.neighbours import near_rows
from winnow.graph.merging.reading import Reading

Embed = Callable[[Sequence[str]], NDArray[np.floating]]


def join_near_matches(
    readings: Sequence[Reading], glossary: Glossary, embed: Embed, similarity: float
) -> list[list[int]]:
    """Groups of positions in `readings`. Earlier readings found the groups, and come first in them."""
    by_guard = defaultdict(list)
    for place, reading in enumerate(readings):
        by_guard[*ordered_terms(reading, glossary), *reading.exact].append(place)
    groups = [places for places in by_guard.values() if len(places) == 1]
    blocks = [places for places in by_guard.values() if len(places) > 1]
    if blocks:
        vectors = np.asarray(embed([readings[place].name for places in blocks for place in places]), np.float32)
        start = 0
        for places in blocks:
            block = vectors[start : start + len(places)]
            start += len(places)
            groups += [[places[row] for row in rows] for rows in _cluster(block, similarity)]
    return sorted(groups)


def _cluster(vectors: NDArray[np.float32], similarity: float) -> list[list[int]]:
    """A row joins a group only if it matches every member, so a chain of near matches cannot drift."""
    groups: list[list[int]] = []
    group_of: list[list[int]] = []
    for row, near in enumerate(near_rows(vectors, similarity)):
        for group in (group_of[other] for other in near if other < row):
            if (vectors[group] @ vectors[row]).min() >= similarity:
                break
        else:
            groups.append(group := [])
        group.append(row)
        group_of.append(group)
    return groups
