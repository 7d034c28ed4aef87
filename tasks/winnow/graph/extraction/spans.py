"""Between token tags, token spans and the substrings that they stand for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from winnow.records import Mention
from winnow.text import HAN

OUTSIDE, BEGIN, INSIDE = range(3)
Offsets = Sequence[tuple[int, int]]
_EDGE = " \t\r\n\u3000,.;:!?，。；：！？、､"
_BRACKETS = ("()", "（）", "[]", "“”", "《》")
_READABLE = re.compile(f"[{HAN}].*[{HAN}]|[{HAN}]\\w|[^\\W\\d]{{3}}", re.DOTALL)
_LETTER = re.compile("[A-Za-z0-9]{2}")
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
        continues = tags[index][INSIDE] >= tags[index][BEGIN] or _splits_word(text, offsets[index][0])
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
    while _splits_word(text, start):
        start -= 1
    while _splits_word(text, end):
        end += 1
    for opening, closing in map(tuple, _BRACKETS):
        unclosed = text.count(opening, start, end) - text.count(closing, start, end)
        if unclosed > 0 and text.startswith(closing, end):
            end += 1
        elif unclosed < 0 and text.endswith(opening, 0, start):
            start -= 1
    return text[start:end].strip(_EDGE).lstrip(")）]”》").rstrip("(（[“《").strip(_EDGE)


def _splits_word(text: str, place: int) -> bool:
    return place > 0 and _LETTER.match(text, place - 1) is not None
