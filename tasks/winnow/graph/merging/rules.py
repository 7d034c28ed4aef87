"""Rules that bring different ways to say one thing to the same terms: 粮食 with 温度 is 粮温."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple


class Rule(NamedTuple):
    order: int
    old: tuple[str, ...]
    new: tuple[str, ...]
    needed: frozenset[str]
    barred: frozenset[str]


def parse_rules(lines: Iterable[str], rename: Callable[[str], str]) -> dict[str, list[Rule]]:
    """Rules by the first term that they replace."""
    rules: dict[str, list[Rule]] = {}
    for order, line in enumerate(lines):
        change, _, context = line.partition("/")
        old, new = (tuple(map(rename, side.split())) for side in change.split(">"))
        needed = frozenset(rename(word) for word in context.split() if word[0] != "!")
        barred = frozenset(rename(word[1:]) for word in context.split() if word[0] == "!")
        rules.setdefault(old[0], []).append(Rule(order, old, new, needed.union(old), barred))
    return rules


def features(terms: Iterable[str], kinds: Mapping[str, str]) -> set[str]:
    """The terms, with @kind for each kind among them and @kind2 for each that is there twice."""
    found = set(terms)
    for term in tuple(found):
        kind = "@" + kinds.get(term, "number")
        found.add(kind + "2" if kind in found else kind)
    return found


def rewrite(terms: list[str], rules: Mapping[str, list[Rule]], kinds: Mapping[str, str]) -> list[str]:
    done = -1
    while True:
        present = features(terms, kinds)
        fitting = [
            rule
            for term in terms
            for rule in rules.get(term, ())
            if rule.needed <= present and rule.order > done and rule.barred.isdisjoint(present)
        ]
        if not fitting:
            return terms
        done, old, new, _, _ = min(fitting)
        terms = replaced(terms, old, new)


def replaced(terms: Sequence[str], old: Sequence[str], new: Sequence[str]) -> list[str]:
    """`new` stands where the first of `old` stood."""
    place = terms.index(old[0])
    before, after = ([term for term in part if term not in old] for part in (terms[:place], terms[place:]))
    return [*before, *new, *after]
