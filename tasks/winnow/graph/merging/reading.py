"""Reads a wording as glossary terms, amounts, and the words that are left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from winnow.graph.merging.amounts import split_amounts
from winnow.graph.merging.context import split_context
from winnow.graph.merging.glossary import Glossary, Terms
from winnow.graph.merging.rules import rewrite
from winnow.graph.merging.spelling import pieces
from winnow.text import fold

_NAMES = frozenset({"pest", "fungus", "toxin", "family"})
_ACTIONS = frozenset({"treatment", "process"})
MODIFIERS = frozenset({"direction", "negation", "qualifier", "relation", "number"})
_UNKNOWN_COST = 1.6


class Reading(NamedTuple):
    """`terms` are in the order written. `exact` is what must be the same in any other wording of the event."""

    name: str
    terms: Terms
    unknown: tuple[str, ...]
    exact: tuple[str, ...]
    implied: Terms


def read(wording: str, glossary: Glossary) -> Reading:
    name, text = split_context(wording)
    text = fold(text).lower()
    kinds = glossary.kinds
    terms: list[str] = []
    unknown: list[str] = []
    exact: list[str] = []
    run: list[str] = []
    for piece, meaning in _segments(text, glossary):
        if meaning is None:
            run.append(piece)
            continue
        if run:
            # 褐眼书虱 is not 书虱, though the glossary has never heard of it.
            if meaning and kinds.get(meaning[0]) in _NAMES:
                exact.append(_words(run)[-1])
            unknown += _words(run)
            run = []
        if "改用" in meaning:  # what replaces what
            exact += unknown[-1:] + terms[-1:]
        terms += meaning
    unknown += _words(run)
    terms = rewrite(terms, glossary.rules, kinds)
    implied = tuple(term for term in terms if kinds.get(term) == "implied")
    said = [term for term in terms if kinds.get(term) != "implied"]
    if unknown or not all(kinds.get(term, "number") in MODIFIERS for term in said):
        terms = said
    if not terms and not unknown:
        unknown = [text]
    if "未" in terms:
        exact += _negated(terms, glossary)
    return Reading(name, tuple(terms), tuple(unknown), tuple(exact), implied)


def parts(text: str, glossary: Glossary) -> tuple[list[str], list[str]]:
    """The terms and the unknown pieces as they stand, before any rule. Filler, depot, place and date are in neither."""
    segments = list(_segments(fold(split_context(text)[1]).lower(), glossary))
    terms = [term for _, meaning in segments for term in meaning or ()]
    return terms, [piece for piece, meaning in segments if meaning is None]


def _words(run: list[str]) -> list[str]:
    return "".join(f" {piece} " if piece.isascii() else piece for piece in run).split()


def _negated(terms: Sequence[str], glossary: Glossary) -> Iterator[str]:
    """Which action a negation belongs to, where there is a choice: 未熏蒸就入库 and 熏蒸后未入库."""
    actions = {term for term in terms if glossary.kinds.get(term) in _ACTIONS}
    if len(actions) > 1 or terms.count("未") > 1:
        for place, term in enumerate(terms):
            if term == "未":
                yield term + next((later for later in terms[place:] if later in actions), "")


def _segments(text: str, glossary: Glossary) -> Iterator[tuple[str, Terms | None]]:
    """The split into the fewest spellings, so that 玉米象 is never 玉米 and 象. An unknown piece has no meaning."""
    text, amounts = split_amounts(text)
    parts = tuple(pieces(text))
    meanings, size = glossary.meanings, len(parts)
    costs = [0.0] * (size + 1)
    steps: list[tuple[int, Terms | None]] = [(0, None)] * size
    for start in range(size - 1, -1, -1):
        best, steps[start] = costs[start + 1] + _UNKNOWN_COST, (start + 1, None)
        for end in range(start + 1, size + 1):
            spelling = parts[start:end]
            if spelling not in meanings:
                break
            if (meaning := meanings[spelling]) is not None and costs[end] + 1 <= best:
                best, steps[start] = costs[end] + 1, (end, meaning)
        costs[start] = best
    start = 0
    while start < size:
        end, meaning = steps[start]
        yield parts[start], (amounts.pop(0),) if parts[start] == "0" and amounts else meaning
        start = end
