"""China's provinces and the cities in them."""

import re
from functools import cache

from winnow.graph.merging.spelling import plain
from winnow.graph.merging.word_lists import rows


@cache
def provinces_by_place() -> dict[str, str]:
    return {place: name for name, places in rows("places") for place in (name, *places)}


@cache
def place_pattern() -> str:
    """A regular expression for any known place in plain spelling."""
    places = sorted(provinces_by_place(), key=len, reverse=True)
    return "|".join(rf"(?<![a-z]){place}(?![a-z])" if place.isascii() else place for place in places)


@cache
def _places() -> re.Pattern[str]:
    # A street or a district often has the name of a city elsewhere: 南京路, 朝阳区.
    return re.compile(f"(?:{place_pattern()})(?![东西南北中]?路|街|大道|区|县|镇|乡|村)")


def province(region: str) -> str | None:
    """The full name of the province that a region lies in, or None if it names no known place."""
    found = _places().search(plain(region))
    return provinces_by_place()[found[0]] if found else None
