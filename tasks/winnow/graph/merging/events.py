"""Merges wordings into events."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import key_of
from winnow.graph.merging.near_matches import Models, join_near_matches
from winnow.graph.merging.opposites import opposite_keys
from winnow.graph.merging.reading import Reading, read
from winnow.graph.merging.rules import features
from winnow.records import Category


@dataclass(frozen=True, slots=True)
class Event:
    """`wordings` has the commonest first, and `keys[0]` is the key of `name`."""

    name: str
    category: Category
    pests: tuple[str, ...]
    wordings: tuple[str, ...]
    keys: tuple[str, ...]
    opposite_key: str | None


@dataclass(frozen=True, slots=True)
class _SameKey:
    key: str
    wordings: list[str]
    reading: Reading


def merge_events(
    counts: Mapping[str, int], glossary: Glossary, models: Models | None, similarity: float
) -> list[Event]:
    """Put each wording in exactly one event. With no `models`, only equal keys merge."""
    keyed = _group_by_key(counts, glossary)
    if models is None:
        groups = [[place] for place in range(len(keyed))]
    else:
        groups = join_near_matches([same.reading for same in keyed], glossary, models, similarity)
    every_key = {same.key for same in keyed}
    return [_event([keyed[place] for place in group], counts, every_key, glossary) for group in groups]


def _group_by_key(counts: Mapping[str, int], glossary: Glossary) -> list[_SameKey]:
    """The group with the commonest name first. A tie goes to the shorter name."""
    wordings = defaultdict(list)
    names: Counter[Reading] = Counter()
    keys = {}
    for wording, count in counts.items():
        reading = read(wording, glossary)
        keys[reading] = key = key_of(reading, glossary)
        wordings[key].append(wording)
        names[reading] += count
    groups: dict[str, _SameKey] = {}
    for reading in sorted(names, key=lambda reading: (-names[reading], len(reading.name), reading.name)):
        if (key := keys[reading]) not in groups:
            groups[key] = _SameKey(key, wordings[key], reading)
    return list(groups.values())


def _event(group: list[_SameKey], counts: Mapping[str, int], every_key: set[str], glossary: Glossary) -> Event:
    reading = group[0].reading
    keys = tuple(same.key for same in group)
    wordings = (wording for same in group for wording in same.wordings)
    opposites = (key for same in group for key in opposite_keys(same.reading, glossary))
    return Event(
        name=reading.name,
        category=_category(reading, glossary),
        pests=tuple(sorted({term for term in reading.terms if glossary.kinds.get(term) == "pest"})),
        wordings=tuple(sorted(wordings, key=lambda wording: (-counts[wording], wording))),
        keys=keys,
        opposite_key=next((key for key in opposites if key in every_key and key not in keys), None),
    )


def _category(reading: Reading, glossary: Glossary) -> Category:
    present = features(reading.terms, glossary.kinds)
    return cast(Category, next((name for name, signs in glossary.categories if signs <= present), "condition"))
