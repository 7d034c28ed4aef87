"""Finds events by a person's words: a wording, a part of one, or any alias that the glossary knows."""

import re
import unicodedata
from collections.abc import Sequence

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.errors import InputError
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.spelling import plain
from winnow.text import fold

_EXACT = query_text("find_events")
_BY_TERMS = query_text("find_wordings").format(condition="terms @> %(terms)s::text[]")
_BY_WORDS = query_text("find_wordings").format(
    condition="winnow.bigrams(spelling) @> winnow.bigrams(%(spelling)s) AND spelling LIKE ALL (%(patterns)s)"
)
_WORDINGS_PER_EVENT = 5


def search_spelling(text: str) -> str:
    return plain(fold(text)).casefold()


def search_terms(key: str, pests: Sequence[str] = ()) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*key.split(), *pests)))


def named_pest(text: str, glossary: Glossary) -> str | None:
    """The glossary's name for the pest, if the text is one of its names and nothing more."""
    key = event_key(text, glossary)
    return key if glossary.kinds.get(key) == "pest" else None


def search(database: connection, text: str, glossary: Glossary, limit: int, offset: int = 0) -> list[int]:
    """An exact match, then matches by glossary terms, then by the words alone. Within each, the commonest first."""
    values, needed = _values(text, glossary), offset + limit
    found: dict[int, None] = {}
    for query in (_EXACT, _BY_TERMS, _BY_WORDS):
        if len(found) < needed:
            ids = _ids(database, query, values, _WORDINGS_PER_EVENT * needed)
            if len(set(ids)) < needed and len(ids) == _WORDINGS_PER_EVENT * needed:
                # A few events with many wordings have crowded out the rest.
                ids = _ids(database, query, values)
            found |= dict.fromkeys(ids)
    return list(found)[offset:needed]


def find_events(database: connection, text: str, glossary: Glossary) -> list[int]:
    """The one event that the words name, or else all that match. A pest means its own events: 米象 is not 玉米象."""
    values = _values(text, glossary)
    ids = _ids(database, _BY_TERMS if named_pest(text, glossary) else _EXACT, values)
    ids = ids or _ids(database, _BY_TERMS, values) + _ids(database, _BY_WORDS, values)
    if not ids:
        raise InputError(f"No event in the graph matches {text!r}. Try fewer words, such as the name of the pest.")
    return list(dict.fromkeys(ids))


def _values(text: str, glossary: Glossary) -> dict[str, object]:
    spelling = search_spelling(text)
    if not spelling or any(unicodedata.category(character) in ("Cc", "Cs") for character in spelling):
        raise InputError("Name an event, such as 玉米象大量繁殖.")
    key = event_key(text, glossary)
    return {
        "text": text.strip(),
        "key": key,
        "terms": list(search_terms(key)) or [spelling],
        "spelling": spelling,
        "patterns": ["%" + re.sub(r"[\\%_]", r"\\\g<0>", word) + "%" for word in spelling.split()],
    }


def _ids(database: connection, query: str, values: dict[str, object], limit: int | None = None) -> list[int]:
    with database.cursor() as cursor:
        cursor.execute(query, values | {"limit": limit})
        return [event_id for (event_id,) in cursor]
