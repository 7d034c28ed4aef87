"""Reads the packaged word lists."""

from pathlib import Path

_DATA = Path(__file__).parent / "data"


def lines(name: str, folder: Path = _DATA) -> list[str]:
    text = (folder / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def rows(name: str, folder: Path = _DATA) -> list[tuple[str, list[str]]]:
    """The lines of a file, each written `head: item, item`."""
    parts = (line.partition(":") for line in lines(name, folder))
    return [(head, items.strip().split(", ") if items else []) for head, _, items in parts]
