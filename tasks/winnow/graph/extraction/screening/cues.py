"""The cue words of the screens, as patterns."""

from functools import cache
from pathlib import Path

from winnow.word_lists import any_of, read_groups


@cache
def cues(group: str) -> tuple[str, ...]:
    return tuple(dict(read_groups(Path(__file__).with_name("data") / "cues.txt"))[group])


@cache
def any_cue(group: str) -> str:
    return any_of(cues(group))
