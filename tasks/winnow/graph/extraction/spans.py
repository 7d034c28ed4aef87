"""Between token tags, token spans and the substrings that they stand for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from winnow.records import Mention
from winnow.text import HAN

OUTSIDE, BEGIN, INSIDE = range(3)
Offsets = Sequence[tuple[int, int]]
_EDGE = " \t\r\n\u3000,.;:!?，。；：！？、､"
_BRACKETS = ("()", "（）", "[]", "“”", "《》")
_READABLE = re.compile(f"[{HAN}].*[{HAN}]|[{HAN}]\\w|[^\\W\\d]{{3}}", re.DOTALL)
_HAN_RUN = re.compile(f"[{HAN}]+")
_LATIN_WORD = re.compile("[A-Za-z0-9]+")
_CLAUSE = re.compile("[^,;:，；：。]{4,}")
_MOST_SPANS = 12


class Span(NamedTuple):
    """Token or character positions; `end` is exclusive."""

    start: int
    end: int

    def overlap(self, other: "Span") -> int:
        return min(self.end, other.end) - max(self.start, other.start)


def locate(mention: Mention, text: str) -> tuple[Span, Span] | None:
    """Where a mention's two texts stand: apart, and as near each other as they come."""
    causes, effects = (
        [Span(*found.span()) for found in re.finditer(re.escape(part), text)]
        for part in (mention.cause, mention.effect)
    )
    apart = [(a, b) for a in causes for b in effects if a.overlap(b) <= 0]
    return min(apart, key=lambda pair: abs(pair[0].start - pair[1].start), default=None)


def to_tokens(characters: Span, offsets: Offsets) -> Span | None:
    """The tokens that lie at least half inside a stretch of characters."""
    inside = [
        index
        for index, (start, end) in enumerate(offsets)
        if end > start and 2 * characters.overlap(Span(start, end)) >= end - start
    ]
    return Span(inside[0], inside[-1] + 1) if inside else None


def decode_spans(tags: Sequence[Sequence[float]], text: str, offsets: Offsets) -> dict[Span, float]:
    """Spans from left to right, each with the tagger's mean belief that its tokens are in a span."""
    runs: list[Span] = []
    for index in range(1, len(offsets) - 1):
        if tags[index][OUTSIDE] >= 0.5:
            continue
        continues = tags[index][INSIDE] >= tags[index][BEGIN] or offsets[index][0] in _inside_words(text)
        if runs and runs[-1].end == index and continues:
            runs[-1] = Span(runs[-1].start, index + 1)
        else:
            runs.append(Span(index, index + 1))
    beliefs = {
        run: 1 - sum(tag[OUTSIDE] for tag in tags[run.start : run.end]) / (run.end - run.start)
        for run in runs
        if _READABLE.search(span_text(run, text, offsets))
    }
    return {run: beliefs[run] for run in sorted(sorted(beliefs, key=beliefs.__getitem__)[-_MOST_SPANS:])}


def span_text(span: Span, text: str, offsets: Offsets) -> str:
    """The substring of a token span, in whole words, with no stray punctuation at its edges."""
    start, end = offsets[span.start][0], offsets[span.end - 1][1]
    while start in _inside_words(text):
        start -= 1
    while end in _inside_words(text):
        end += 1
    for opening, closing in map(tuple, _BRACKETS):
        unclosed = text.count(opening, start, end) - text.count(closing, start, end)
        if unclosed > 0 and text.startswith(closing, end):
            end += 1
        elif unclosed < 0 and text.endswith(opening, 0, start):
            start -= 1
    return text[start:end].strip(_EDGE).lstrip(")）]”》的").rstrip("(（[“《的").strip(_EDGE)


@lru_cache(maxsize=64)
def _inside_words(text: str) -> frozenset[int]:
    """The places where a cut would split a word. A tokenizer's pieces do not keep to words."""
    import rjieba

    chinese = (found.span() for found in _HAN_RUN.finditer(text))
    words = [(at + start, at + end) for at, to in chinese for _, start, end in rjieba.tokenize(text[at:to], hmm=False)]
    # A longer entry of the dictionary is a phrase, and may hold a connective.
    short = [(start, end) for start, end in words if end - start == 2]
    latin = [found.span() for found in _LATIN_WORD.finditer(text)]
    return frozenset(place for start, end in short + latin for place in range(start + 1, end))


def clauses(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _CLAUSE.finditer(text)]
