"""Sorts words into a left, a center and a right list."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from winnow.news.english import inflections, lemmas, stems
from winnow.news.lexicon.counting import Counts
from winnow.news.lexicon.plan import LexiconPlan
from winnow.news.records import STANCES
from winnow.word_lists import read_lines


@dataclass(frozen=True, slots=True)
class Entry:
    """A pinned word is loaded whoever uses it. `plainer` holds what an editor would put in its place, by tag."""

    word: str
    side: Literal["left", "center", "right", "pinned"]
    pmi: float = 0
    count: int = 0
    plainer: dict[str, tuple[str, ...]] = field(default_factory=dict)


def pmi(together: float, word: float, stance: float, total: float) -> float:
    """Eq. 8: log(count(w, b) · N / (count(w) · count(b)))."""
    return math.log(together * total / (word * stance)) if together else -math.inf


def learned_entries(counts: Counts, plan: LexiconPlan) -> Iterator[Entry]:
    """A word joins the list of the stance that it has the highest PMI with.

    To count as left or right it must keep that PMI without the outlet that uses it most, whose habit it might be.
    """
    totals = {stance: Counter[str]() for stance in STANCES}
    spread = {stance: Counter[str]() for stance in STANCES}
    top: dict[str, dict[str, tuple[int, int]]] = {stance: {} for stance in STANCES}
    for stance in STANCES:
        for words in counts.get(stance, {}).values():
            totals[stance].update(words)
            spread[stance].update(words.keys())
            size = sum(words.values())
            top[stance].update({w: (n, size) for w, n in words.items() if (n, size) > top[stance].get(w, (0, 0))})
    sizes = {stance: own.total() for stance, own in totals.items()}
    total = sum(sizes.values())
    for word, count in sorted(sum(totals.values(), Counter()).items()):
        score, side = max((pmi(totals[stance][word], count, sizes[stance], total), stance) for stance in STANCES)
        outlets = min(plan.min_outlets, len(counts[side]))
        if count < plan.min_count or spread[side][word] < outlets:
            continue
        if side != "center" and outlets > 1:
            most, size = top[side][word]
            score = min(score, pmi(totals[side][word] - most, count - most, sizes[side] - size, total - size))
        # A word that no side favours enough is common ground, and as fit to be a replacement as the center's own.
        yield Entry(word, side if score >= plan.min_pmi else "center", round(score, 3), count)


def pinned_entries(plan: LexiconPlan) -> dict[str, Entry]:
    """Every form of each pinned word, with the same form of its plainer words."""
    lines = read_lines(Path(__file__).parent / "data" / "loaded_words.txt") if plan.starter_pins else []
    listed = [(part, lemma, plainer) for part, lemma, *plainer in map(str.split, lines)]
    for word, wanted in plan.pin.items():
        for part, (lemma, *_) in (lemmas(word) or {"ADJ": (word,), "NOUN": (word,)}).items():
            fitting = [(lemmas(each) or {part: (each,)}).get(part) for each in wanted]
            listed.append((part, lemma, [own[0] for own in fitting if own]))
    entries: dict[str, Entry] = {}
    for part, lemma, plainer in listed:
        for tag, forms in inflections(lemma, part).items():
            alike = tuple(form for each in plainer for form in inflections(each, part).get(tag, ())[:1])
            for form in forms:
                entries.setdefault(form, Entry(form, "pinned")).plainer[tag] = alike
    return entries


def build_lexicon(counts: Counts, plan: LexiconPlan) -> list[Entry]:
    entries = {entry.word: entry for entry in learned_entries(counts, plan)} | pinned_entries(plan)
    banned = set().union(*map(stems, plan.ban))
    return [entry for word, entry in sorted(entries.items()) if not banned or banned.isdisjoint(stems(word))]
