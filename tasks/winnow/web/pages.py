"""The data of each page. A function's docstring is its description in the API's schema."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated

from fastapi import HTTPException, Query
from psycopg2.extensions import connection
from pydantic import Field

from winnow.graph import corrections, details, queries
from winnow.graph.corrections import Correction
from winnow.graph.details import Choices, PublishedEvent, PublishedReport, Quote, Wording
from winnow.graph.neighbourhood import Neighbourhood, neighbourhood
from winnow.graph.queries import Chain, Filters, Link, Order, Relation, Summary
from winnow.graph.search import named_pest, search
from winnow.graph.trends import Trend, trends
from winnow.records import Sign
from winnow.web.parameters import Blankable, Chosen, Id, Known, Paged, Rows, Snapshot, ThisLink, ThisSite, Words

_ON_HOME = 6
_CHAINS = 10
_STEPS = 4
_CORRECTIONS = _CANDIDATES = 20


@dataclass(frozen=True)
class Home:
    summary: Summary | None
    choices: Choices
    links: list[Link]


def home(database: Snapshot, known: Known) -> Home:
    """The size of the graph, the values that the filters take, and the best attested links."""
    return Home(queries.summary(database), known.choices, queries.all_links(database, _ON_HOME))


@dataclass(frozen=True)
class Found:
    pest: str | None
    events: Rows[PublishedEvent]


def found(database: Snapshot, known: Known, window: Paged, q: Words = "") -> Found:
    """The events that match `q`, best first, and the pest that `q` is a name of."""
    if not q.strip():
        return Found(None, window.of([]))
    matches = search(database, q, known.glossary, window.limit, window.offset)
    events = details.events(database, matches)
    return Found(named_pest(q, known.glossary), window.of(events))


@dataclass(frozen=True)
class EventPage:
    event: PublishedEvent
    opposite: PublishedEvent | None
    causes: Rows[Link]
    effects: Rows[Link]
    controls: Rows[Link]
    chains_to: list[Chain]
    chains_from: list[Chain]
    unlinked: Rows[Quote]
    graph: Neighbourhood


def event(database: Snapshot, event_id: Id, filters: Chosen, window: Paged) -> EventPage:
    """An event's causes, effects, controls and chains, and the forecasts and denials that made no link."""
    own = _event(database, event_id)

    def related(relation: Relation) -> Rows[Link]:
        return window.of(queries.related(database, relation, [own.id], window.limit, filters, window.offset))

    causes, effects, controls = related("causes"), related("effects"), related("controls")
    onward = queries.chains(database, [own.id], None, _STEPS, _CHAINS)
    return EventPage(
        event=own,
        opposite=_event(database, own.opposite_id) if own.opposite_id else None,
        causes=causes,
        effects=effects,
        controls=controls,
        chains_to=queries.chains_to(database, [own.id], _STEPS, _CHAINS),
        chains_from=[chain for chain in onward if len(chain.events) > 2],
        unlinked=window.of(details.unlinked_quotes(database, own.id, window.limit, filters, window.offset)),
        graph=neighbourhood(database, own.id, causes.rows, effects.rows, controls.rows, filters),
    )


@dataclass(frozen=True)
class WordingsPage:
    event: PublishedEvent
    wordings: list[Wording]
    candidates: list[PublishedEvent]
    corrections: list[Correction]


def wordings(database: Snapshot, known: Known, event_id: Id, q: Words = "") -> WordingsPage:
    """Every wording of an event, and the events matching `q` that it could be merged into."""
    own = _event(database, event_id)
    matches = search(database, q, known.glossary, _CANDIDATES) if q.strip() else []
    return WordingsPage(
        own,
        details.wordings(database, own.id),
        details.events(database, [match for match in matches if match != own.id]),
        corrections.history(database, [own.id], _CORRECTIONS),
    )


@dataclass(frozen=True)
class Links:
    event: PublishedEvent | None
    links: Rows[Link]


def links(
    database: Snapshot,
    filters: Chosen,
    window: Paged,
    order: Annotated[Order | None, Blankable] = None,
    event: Annotated[int | None, Query(ge=1, lt=2**63)] = None,
    relation: Relation = "causes",
) -> Links:
    """All links that pass the filters, or with `event`, its causes, effects or controls."""
    if event is None:
        return Links(None, window.of(queries.all_links(database, window.limit, filters, window.offset, order)))
    own = _event(database, event)
    rows = queries.related(database, relation, [own.id], window.limit, filters, window.offset, order)
    return Links(own, window.of(rows))


@dataclass(frozen=True)
class LinkPage:
    """`link` is empty if no standing sentence that passes the filters states it."""

    cause: PublishedEvent
    effect: PublishedEvent
    sign: Sign
    link: Link | None
    rejected: bool
    evidence: Rows[Quote]
    corrections: list[Correction]


def link(database: Snapshot, asked: ThisLink, filters: Chosen, window: Paged) -> LinkPage:
    """A link, every sentence for and against it, and what editors did to it."""
    cause, effect = _event(database, asked.cause_id), _event(database, asked.effect_id)
    own = asked._replace(cause_id=cause.id, effect_id=effect.id)
    reports = Filters(filters.since, filters.until, filters.region, filters.source)
    standing = queries.links_by_id(database, [own], reports).get(own)
    quotes = details.quotes_of_link(database, own, window.limit, reports, window.offset)
    rejected = standing is None and any(quote.verdict == "rejected" for quote in quotes)
    history = corrections.history(database, [cause.id, effect.id], _CORRECTIONS)
    return LinkPage(cause, effect, own.sign, standing, rejected, window.of(quotes), history)


@dataclass(frozen=True)
class ReportPage:
    report: PublishedReport
    evidence: list[Quote]


def report(database: Snapshot, report_id: str) -> ReportPage:
    """A report's whole text, and the claims that were found in it."""
    if own := details.report(database, report_id):
        return ReportPage(own, details.quotes_of_report(database, report_id))
    raise HTTPException(404, corrections.GONE)


@dataclass(frozen=True)
class Trends:
    month: str
    this_month: str
    undated_reports: int
    trends: Rows[Trend]


def moving(
    site: ThisSite,
    database: Snapshot,
    known: Known,
    filters: Chosen,
    window: Paged,
    month: Annotated[Annotated[str, Field(pattern=r"^(19|2[0-9])[0-9]{2}-(0[1-9]|1[0-2])$")] | None, Blankable] = None,
) -> Trends:
    """What is new or rising in `month` (2024-07). By default this month, or the last one that has a report."""
    now = datetime.now(site.timezone).strftime("%Y-%m")
    month = month or next((each for each in known.choices.months if each <= now), now)
    rows = trends(database, date.fromisoformat(f"{month}-01"), filters)
    return Trends(month, now, known.choices.undated_reports, window.of(rows[window.offset :]))


@dataclass(frozen=True)
class Score:
    cause: str
    effect: str
    sign: Sign
    strength: float | None
    reversed_strength: float | None
    model_version: str | None
    checked_on: str | None


def score(site: ThisSite, cause: Words = "", effect: Words = "", sign: Sign = "promotes") -> Score:
    """The live scorer's strength for any two events, and for the two the other way round."""
    cause, effect = cause.strip(), effect.strip()
    strength = reverse = None
    if cause or effect:
        with site.scoring:
            strength, reverse = site.project.score([(cause, effect, sign), (effect, cause, sign)])
    live = site.project.registry("scorer").live()
    return Score(cause, effect, sign, strength, reverse, live.version, live.checked_on)


@dataclass(frozen=True)
class History:
    corrections: Rows[Correction]


def history(database: Snapshot, window: Paged) -> History:
    """Every correction, the latest first."""
    return History(window.of(corrections.history(database, (), window.limit, window.offset)))


def _event(database: connection, event_id: int) -> PublishedEvent:
    for own in details.events(database, [event_id]):
        return own
    raise HTTPException(404, corrections.GONE)
