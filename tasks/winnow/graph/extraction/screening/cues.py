"""The cue words of the screens, as patterns."""

from functools import cache
from pathlib import Path

from winnow.graph.merging.word_lists import rows


@cache
def cues(group: str) -> tuple[str, ...]:
    return tuple(dict(rows("cues", Path(__file__).parent / "data"))[group])


@cache
def any_cue(group: str) -> str:
    return f"(?:{'|'.join(sorted(cues(group), key=len, reverse=True))})"
