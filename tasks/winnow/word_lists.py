"""The packaged word lists, and patterns made of them."""

from collections.abc import Iterable
from pathlib import Path


def read_lines(path: Path) -> list[str]:
    """Less the comments."""
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


def read_groups(path: Path) -> list[tuple[str, list[str]]]:
    """Lines that are written `head: item, item`."""
    parts = (line.partition(":") for line in read_lines(path))
    return [(head, items.strip().split(", ") if items else []) for head, _, items in parts]


def any_of(words: Iterable[str], *, whole: bool = False) -> str:
    """A pattern for the longest that fits. With `whole`, an English word does not match within another."""
    ordered = sorted(words, key=len, reverse=True)
    return "(?:{})".format("|".join(rf"\b{word}\b" if whole and word.isascii() else word for word in ordered))
