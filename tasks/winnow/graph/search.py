"""Finds events by a person's words: a wording, a part of one, or any alias that the glossary knows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.errors import InputError
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.spelling import plain
from winnow.graph.rows import fetch
from winnow.text import fold


@dataclass(frozen=True)
class Match:
    event_id: int
    exact: bool
    by_terms: bool


def search_spelling(text: str) -> str:
    return plain(fold(text)).casefold()


def search_terms(key: str, pests: Sequence[str] = ()) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*key.split(), *pests)))


def named_pest(text: str, glossary: Glossary) -> str | None:
    """The glossary's name for the pest, if the text is one of its names and nothing more."""
    key = event_key(text, glossary)
    return key if glossary.kinds.get(key) == "pest" else None


def search(
    database: connection, text: str, glossary: Glossary, limit: int | None = None, offset: int = 0
) -> list[Match]:
    """Exact matches first, then those by glossary terms, then the rest. Within each, the most mentioned first."""
    spelling = search_spelling(text)
    if not spelling or not spelling.isprintable():
        raise InputError("Name an event, such as 玉米象大量繁殖.")
    key = event_key(text, glossary)
    values = {
        "text": text.strip(),
        "key": key,
        "terms": list(search_terms(key)) or [spelling],
        "spelling": spelling,
        "patterns": ["%" + re.sub(r"[\\%_]", r"\\\g<0>", word) + "%" for word in spelling.split()],
        "limit": limit,
        "offset": offset,
    }
    return fetch(database, Match, query_text("find_events"), values)


def find_events(database: connection, text: str, glossary: Glossary) -> list[int]:
    """The one event that the words name, or else all that match. A pest means its own events: 米象 is not 玉米象."""
    found = search(database, text, glossary)
    if not found:
        raise InputError(f"No event in the graph matches {text!r}. Try fewer words, such as the name of the pest.")
    pest = named_pest(text, glossary)
    best = [match for match in found if (match.by_terms if pest else match.exact)]
    return [match.event_id for match in best or found]
