"""Tells Chinese that a person wrote from the jumble of unused characters that damaged text becomes."""

import re
import unicodedata
from functools import cache

from winnow.errors import InputError
from winnow.text import HAN

JUMBLED = "its Chinese is garbled, as when rows are saved in different encodings (UTF-8 and GBK). Save all as UTF-8."
_CHINESE = re.compile(f"[{HAN}]")
_RULED_LINE = re.compile(r"([=_*~#+])\1{2,}")
_SAMPLE = 100_000
_FEWEST_UNUSED = 3
_MOST_UNUSED = 0.15
_MOST_GARBAGE = 0.3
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


def has_broken_font(text: str) -> bool:
    """A PDF's broken font map gives control codes, accents, or characters that Chinese does not use."""
    text = _RULED_LINE.sub("", text)
    return sum(map(_is_garbage, text)) > _MOST_GARBAGE * len(text)


@cache
def _is_garbage(character: str) -> bool:
    if character.isascii():
        return not (character.isalnum() or character.isspace() or character in ".,;:()%-/|")
    if _CHINESE.match(character):
        return _is_unused(character)
    return "\x80" <= character <= "\xff" or character == "\ufffd" or unicodedata.category(character)[0] == "C"


@cache
def _is_unused(character: str) -> bool:
    """Outside the standard lists of simplified and of common traditional characters."""
    return not (
        character.encode("gb2312", "ignore") or b"" < character.encode("big5", "ignore") <= _LAST_COMMON_IN_BIG5
    )
