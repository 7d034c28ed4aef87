"""Joins wordings whose guards agree and whose vectors are close."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.guards import Difference, difference, guard
from winnow.graph.merging.neighbours import near_rows
from winnow.graph.merging.reading import Reading

Embed = Callable[[Sequence[str]], NDArray[np.floating]]
# The share of the distance `1 - similarity` that each kind of difference may use.
_LEEWAY = {Difference.ADDITION: 1.0, Difference.DOUBTFUL: 0.25}


def join_near_matches(
    readings: Sequence[Reading], glossary: Glossary, embed: Embed, similarity: float
) -> list[list[int]]:
    """Groups of positions in `readings`. Earlier readings found the groups, and come first in them."""
    by_guard = defaultdict(list)
    for place, reading in enumerate(readings):
        by_guard[guard(reading, glossary)].append(place)
    groups = [places for places in by_guard.values() if len(places) == 1]
    blocks = [places for places in by_guard.values() if len(places) > 1]
    if blocks:
        vectors = np.asarray(embed([readings[place].name for places in blocks for place in places]), np.float32)
        start = 0
        for places in blocks:
            block = vectors[start : start + len(places)]
            start += len(places)
            clusters = _cluster([readings[place] for place in places], block, glossary, similarity)
            groups += [[places[row] for row in rows] for rows in clusters]
    return sorted(groups)


def _cluster(
    readings: Sequence[Reading], vectors: NDArray[np.float32], glossary: Glossary, similarity: float
) -> list[list[int]]:
    """A row joins a group only if it matches every member, so a chain of near matches cannot drift."""

    def match(row: int, other: int) -> bool:
        leeway = _LEEWAY.get(difference(readings[row], readings[other], glossary))
        return leeway is not None and float(vectors[row] @ vectors[other]) >= 1 - (1 - similarity) * leeway

    groups: list[list[int]] = []
    group_of: list[list[int]] = []
    for row, near in enumerate(near_rows(vectors, similarity)):
        for group in (group_of[other] for other in near if other < row):
            if all(match(row, member) for member in group):
                break
        else:
            groups.append(group := [])
        group.append(row)
        group_of.append(group)
    return groups
