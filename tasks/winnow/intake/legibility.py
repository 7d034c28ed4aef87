"""Tells Chinese that a person wrote from the jumble of unused characters that damaged text becomes."""

import re
from functools import cache

from winnow.errors import InputError
from winnow.text import HAN

JUMBLED = "its Chinese is garbled, as when rows are saved in different encodings (UTF-8 and GBK). Save all as UTF-8."
_CHINESE = re.compile(f"[{HAN}]")
_SAMPLE = 100_000
_FEWEST_UNUSED = 3
_MOST_UNUSED = 0.15
_LAST_COMMON_IN_BIG5 = b"\xc6\x7e"


def is_jumbled(text: str) -> bool:
    characters = _CHINESE.findall(text, 0, _SAMPLE)
    unused = sum(map(_is_unused, characters))
    return unused >= _FEWEST_UNUSED and unused > _MOST_UNUSED * len(characters)


def legible(text: str) -> str:
    lines = [is_jumbled(line) for line in text[:_SAMPLE].splitlines() if _CHINESE.search(line)]
    if is_jumbled(text) or (lines and 2 * sum(lines) >= len(lines)):
        raise InputError(JUMBLED)
    return text


@cache
def _is_unused(character: str) -> bool:
    """Outside the standard lists of simplified and of common traditional characters."""
    return not (
        character.encode("gb2312", "ignore") or b"" < character.encode("big5", "ignore") <= _LAST_COMMON_IN_BIG5
    )
