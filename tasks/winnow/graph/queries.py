"""The questions that staff ask of the published graph."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Literal, TypeVar

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.errors import InputError
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import event_key
from winnow.records import Sign

Record = TypeVar("Record")
Relation = Literal["causes", "effects", "controls"]
LONGEST_CHAIN = 8
_BY_STRENGTH = "strength DESC NULLS LAST, reports DESC"
_BY_EVIDENCE = "reports - contrary_reports DESC, strength DESC NULLS LAST"
_RELATIONS = {
    "causes": ("effect_id = ANY (%(ids)s) AND sign = 'promotes'", _BY_STRENGTH),
    "effects": ("cause_id = ANY (%(ids)s)", _BY_STRENGTH),
    # Strength says that a claim is believable, not that a treatment works well: evidence ranks these.
    "controls": (query_text("controls"), _BY_EVIDENCE),
}


@dataclass(frozen=True)
class Link:
    cause: str
    effect: str
    sign: Sign
    strength: float | None
    reports: int
    contrary_reports: int
    sentence: str
    source: str
    first_seen: date | None
    last_seen: date | None
    cause_id: int
    effect_id: int
    model_version: str | None
    example: bool


@dataclass(frozen=True)
class Chain:
    """Each event promotes the next, but for the last step, whose sign is `last_sign`."""

    events: list[str]
    last_sign: Sign
    strength: float | None
    event_ids: list[int]
    example: bool


@dataclass(frozen=True)
class Summary:
    published_at: datetime
    reports: int
    events: int
    links: int
    evidence: int
    scorer_version: str | None
    extractor_version: str | None
    checked_on: str | None
    example: bool


def fetch(database: connection, kind: type[Record], query: str, values: dict[str, Any]) -> list[Record]:
    """Rows as dataclasses, whose fields are taken by column name."""
    with database.cursor() as cursor:
        cursor.execute(query, values)
        columns = [column.name for column in cursor.description or ()]
        places = [columns.index(field.name) for field in fields(kind)]  # type: ignore[arg-type]
        return [kind(*(row[place] for place in places)) for row in cursor]


def summary(database: connection) -> Summary | None:
    return next(iter(fetch(database, Summary, query_text("summary"), {})), None)


def find_events(database: connection, text: str, glossary: Glossary) -> list[int]:
    text = text.strip()
    if not text or not text.isprintable():
        raise InputError("Name an event, such as 玉米象大量繁殖.")
    key = event_key(text, glossary)
    with database.cursor() as cursor:
        cursor.execute(query_text("find_events"), {"text": text, "key": key, "pest": key})
        ids = [event_id for (event_id,) in cursor]
    if not ids:
        raise InputError(f"No event in the graph matches {text!r}. Try fewer words, such as the name of the pest.")
    return ids


def related(database: connection, relation: Relation, ids: Sequence[int], limit: int) -> list[Link]:
    return _links(database, *_RELATIONS[relation], ids=list(ids), limit=limit)


def strongest(database: connection, limit: int) -> list[Link]:
    """The strongest links, with those that several reports state first."""
    return _links(database, "true", f"reports > 1 DESC, {_BY_STRENGTH}", limit=limit)


def resting_on(database: connection, files: Sequence[str]) -> list[Link]:
    """The links that would go if these files were withdrawn."""
    return _links(database, query_text("links_lost"), _BY_STRENGTH, files=list(files), limit=None)


def chains(
    database: connection, starts: Sequence[int], ends: Sequence[int] | None, steps: int, limit: int
) -> list[Chain]:
    if not 1 <= steps <= LONGEST_CHAIN:
        raise InputError(f"A chain has 1 to {LONGEST_CHAIN} steps.")
    values = {"from": list(starts), "to": None if ends is None else list(ends), "steps": steps, "limit": limit}
    return fetch(database, Chain, query_text("chains"), values)


def _links(database: connection, condition: str, order: str, **values: object) -> list[Link]:
    return fetch(database, Link, query_text("links").format(condition=condition, order=order), values)
