"""The word lists of merging, by name."""

from pathlib import Path

from winnow.word_lists import read_groups, read_lines

_DATA = Path(__file__).with_name("data")


def lines(name: str) -> list[str]:
    return read_lines(_DATA / f"{name}.txt")


def rows(name: str) -> list[tuple[str, list[str]]]:
    return read_groups(_DATA / f"{name}.txt")
