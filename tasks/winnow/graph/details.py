"""What lies behind a link: its events, their wordings, the sentences and the reports."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.database.rows import fetch, fetch_one
from winnow.graph.queries import UNFILTERED, Filters, LinkId
from winnow.records import Category, EvidenceKind, Sign


@dataclass(frozen=True)
class PublishedEvent:
    """`links` stops counting at 100, and `other_wordings` at three."""

    id: int
    name: str
    category: Category
    pests: list[str]
    opposite_id: int | None
    other_wordings: list[str]
    links: int


@dataclass(frozen=True)
class Wording:
    wording: str
    uses: int


@dataclass(frozen=True)
class Quote:
    """One claim of one sentence. It counts unless its `verdict` is rejected or misread."""

    cause_id: int
    cause: str
    effect_id: int
    effect: str
    sign: Sign
    kind: EvidenceKind
    strength: float | None
    sentence: str
    sentence_id: str
    cause_wording: str
    effect_wording: str
    report_id: str
    date: datetime.date | None
    region: str | None
    source: str
    example: bool
    verdict: Literal["confirmed", "rejected", "misread"] | None


@dataclass(frozen=True)
class PublishedReport:
    id: str
    text: str
    date: datetime.date | None
    region: str | None
    province: str | None
    source: str
    example: bool


@dataclass(frozen=True)
class Publication:
    published_at: datetime.datetime
    scorer_version: str | None
    checked_on: str | None
    example: bool


@dataclass(frozen=True)
class Choices:
    """The values that the filters offer. `months` are those with a dated report, the latest first."""

    pests: list[str]
    provinces: list[str]
    regions: list[str]
    sources: list[str]
    months: list[str]
    undated_reports: int


def publication(database: connection) -> Publication | None:
    # Examples leave with the first real report, so one report speaks for all.
    query = "SELECT *, coalesce((SELECT example FROM public.reports LIMIT 1), false) AS example FROM public.publication"
    return fetch_one(database, Publication, query, {})


def choices(database: connection) -> Choices:
    return fetch(database, Choices, query_text("choices"), {})[0]


def events(database: connection, ids: Sequence[int]) -> list[PublishedEvent]:
    """The id of an event that was merged stands for the event that it joined."""
    return fetch(database, PublishedEvent, query_text("events"), {"ids": list(ids)})


def wordings(database: connection, event_id: int) -> list[Wording]:
    return fetch(database, Wording, query_text("wordings"), {"id": event_id})


def report(database: connection, report_id: str) -> PublishedReport | None:
    return fetch_one(database, PublishedReport, "SELECT * FROM public.reports WHERE id = %(id)s", {"id": report_id})


def quotes_of_link(
    database: connection, link: LinkId, limit: int | None = None, filters: Filters = UNFILTERED, offset: int = 0
) -> list[Quote]:
    condition = "(m.cause_id, m.effect_id, m.sign) = %(link)s"
    return _quotes(database, condition, filters, link=tuple(link), limit=limit, offset=offset)


def quotes_of_report(database: connection, report_id: str) -> list[Quote]:
    return _quotes(database, "m.report_id = %(id)s", UNFILTERED, id=report_id, limit=None, offset=0)


def unlinked_quotes(
    database: connection, event_id: int, limit: int, filters: Filters = UNFILTERED, offset: int = 0
) -> list[Quote]:
    return _quotes(database, query_text("unlinked"), filters, id=event_id, limit=limit, offset=offset)


def _quotes(database: connection, condition: str, filters: Filters, **values: object) -> list[Quote]:
    return fetch(database, Quote, query_text("evidence").format(condition=condition), asdict(filters) | values)
