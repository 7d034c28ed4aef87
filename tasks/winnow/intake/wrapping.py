"""Joins lines that a page's width broke in mid-sentence."""

import re
import unicodedata
from itertools import pairwise

from winnow.text import HAN

_ENDS_SENTENCE = re.compile(r"[。！？.!?．][”\"')）]*$")
_STARTS_ITEM = re.compile(r"[-•*■]\s|[(（]?\w[)）]|\d+([.．]\d+)*[.．、\u3000](?!\d)|[一二三四五六七八九十]+、|．")
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_NARROWEST_PAGE = 30
_FULL = 0.7


def unwrap(text: str) -> str:
    """A run of full-width lines is joined only if it ends a sentence, so that a plain list stays a list."""
    lines = [line.strip() for line in text.splitlines()]
    widths = [sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in line) for line in lines]
    unfinished = sorted(width for line, width in zip(lines, widths, strict=True) if not _ENDS_SENTENCE.search(line))
    page = max(unfinished[len(unfinished) * 9 // 10] if unfinished else 0, _NARROWEST_PAGE)
    result: list[str] = []
    run: list[str] = []
    for line, width, following in zip(lines, widths, [*lines[1:], ""], strict=False):
        run.append(line)
        goes_on = width >= _FULL * page and following and not _STARTS_ITEM.match(following)
        if not goes_on or _ENDS_SENTENCE.search(line):
            result += [join_lines(run)] if _ENDS_SENTENCE.search(line) or line.endswith(("；", "：", ";", ":")) else run
            run = []
    return "\n".join(result)


def join_lines(lines: list[str]) -> str:
    parts = lines[:1]
    for before, line in pairwise(lines):
        tight = before.endswith("-") or _WIDE.match(before[-1:]) or _WIDE.match(line)
        parts.append(line if tight else f" {line}")
    return "".join(parts)
