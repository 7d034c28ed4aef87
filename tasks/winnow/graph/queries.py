"""The questions that staff ask of the published graph."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.database.rows import fetch, fetch_one
from winnow.errors import InputError
from winnow.graph.merging.opposites import SETBACKS
from winnow.records import Category, Sign

Relation = Literal["causes", "effects", "controls"]
Order = Literal["strength", "reports", "recent"]
LONGEST_CHAIN = 8
_ORDERS: dict[Order, str] = {
    "strength": "strength DESC NULLS LAST, reports DESC",
    "reports": "reports - contrary_reports DESC, strength DESC NULLS LAST",
    "recent": "last_seen DESC NULLS LAST, reports DESC",
}
_NO_ANCHOR = "SELECT NULL::bigint, NULL"
_EACH_EVENT = "SELECT unnest(%(ids)s::bigint[]), 'promotes'"
_INTO_ANCHOR = "effect_id = anchor.id AND sign = anchor_sign"
_RELATIONS: dict[Relation, tuple[str, str, Order]] = {
    "causes": (_EACH_EVENT, _INTO_ANCHOR, "strength"),
    "effects": (_EACH_EVENT, "cause_id = anchor.id", "strength"),
    # Strength says that a claim is believable, not that a treatment works well: evidence ranks these.
    "controls": (query_text("controls"), _INTO_ANCHOR, "reports"),
}
_RECOUNTED = "winnow.count_links(%(since)s, %(until)s, %(region)s, %(source)s)"


@dataclass(frozen=True)
class Filters:
    """The first four choose reports, and links are counted again from those. The rest choose among the links."""

    since: date | None = None
    until: date | None = None
    region: str | None = None
    source: str | None = None
    pest: str | None = None
    category: Category | None = None
    min_strength: float | None = None

    @property
    def recounts(self) -> bool:
        return any((self.since, self.until, self.region, self.source))


UNFILTERED = Filters()


class LinkId(NamedTuple):
    cause_id: int
    effect_id: int
    sign: Sign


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
    forecast_reports: int
    confirmed: bool
    cause_wording: str
    effect_wording: str

    @property
    def id(self) -> LinkId:
        return LinkId(self.cause_id, self.effect_id, self.sign)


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


def summary(database: connection) -> Summary | None:
    return fetch_one(database, Summary, query_text("summary"), {})


def related(
    database: connection,
    relation: Relation,
    ids: Sequence[int],
    limit: int | None,
    filters: Filters = UNFILTERED,
    offset: int = 0,
    order: Order | None = None,
) -> list[Link]:
    anchors, condition, usual = _RELATIONS[relation]
    return _links(database, anchors, condition, _ORDERS[order or usual], filters, limit, offset, ids=list(ids))


def pest_controls(database: connection, ids: Sequence[int], limit: int) -> list[Link]:
    """`ids` are all the events of one pest."""
    anchors, order = query_text("pest_controls"), _ORDERS["reports"]
    return _links(database, anchors, _INTO_ANCHOR, order, UNFILTERED, limit, ids=list(ids), setbacks=list(SETBACKS))


def all_links(
    database: connection, limit: int | None, filters: Filters = UNFILTERED, offset: int = 0, order: Order | None = None
) -> list[Link]:
    return _links(database, _NO_ANCHOR, "true", _ORDERS[order or "reports"], filters, limit, offset)


def links_by_id(database: connection, ids: Sequence[LinkId], filters: Filters = UNFILTERED) -> dict[LinkId, Link]:
    """Those of the links that pass the filters."""
    found = _links(
        database,
        "SELECT NULL::bigint, NULL, * FROM unnest(%(causes)s::bigint[], %(effects)s::bigint[], %(signs)s::text[])"
        " AS wanted (wanted_cause, wanted_effect, wanted_sign)",
        "(cause_id, effect_id, sign) = (wanted_cause, wanted_effect, wanted_sign)",
        _ORDERS["reports"],
        filters,
        causes=[each.cause_id for each in ids],
        effects=[each.effect_id for each in ids],
        signs=[each.sign for each in ids],
    )
    return {link.id: link for link in found}


def strongest(database: connection, limit: int) -> list[Link]:
    """The strongest links, with the believable ones that several reports state first."""
    return _links(
        database,
        _NO_ANCHOR,
        "true",
        f"(reports > 1 AND strength >= 0.5) IS TRUE DESC, {_ORDERS['strength']}",
        UNFILTERED,
        limit,
    )


def resting_on(database: connection, files: Sequence[str]) -> list[Link]:
    """The links that would go if these files were withdrawn."""
    return _links(database, _NO_ANCHOR, query_text("links_lost"), _ORDERS["strength"], UNFILTERED, files=list(files))


def chains(
    database: connection, starts: Sequence[int], ends: Sequence[int] | None, steps: int, limit: int
) -> list[Chain]:
    call = "public.chains(%(starts)s::bigint[], %(ends)s::bigint[], %(steps)s, %(limit)s)"
    return _chains(database, call, steps, limit, starts=list(starts), ends=None if ends is None else list(ends))


def chains_to(database: connection, ends: Sequence[int], steps: int, limit: int) -> list[Chain]:
    return _chains(
        database, "public.chains_to(%(ends)s::bigint[], %(steps)s, %(limit)s)", steps, limit, ends=list(ends)
    )


def _chains(database: connection, call: str, steps: int, limit: int, **values: object) -> list[Chain]:
    if not 1 <= steps <= LONGEST_CHAIN:
        raise InputError(f"A chain has 1 to {LONGEST_CHAIN} steps.")
    return fetch(database, Chain, query_text("chains").format(chains=call), values | {"steps": steps, "limit": limit})


def _links(
    database: connection,
    anchors: str,
    condition: str,
    order: str,
    filters: Filters,
    limit: int | None = None,
    offset: int = 0,
    **values: object,
) -> list[Link]:
    links = _RECOUNTED if filters.recounts else "winnow.links"
    query = query_text("links").format(anchors=anchors, links=links, condition=condition, order=order)
    return fetch(database, Link, query, asdict(filters) | values | {"limit": limit, "offset": offset})
