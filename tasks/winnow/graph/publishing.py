"""Writes the graph to PostgreSQL in one transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from psycopg2.extensions import connection, cursor

from winnow.database.copying import copy_rows
from winnow.database.migrations import take_write_lock
from winnow.errors import PipelineError
from winnow.graph.merging.events import Event
from winnow.graph.merging.places import province
from winnow.graph.search import search_spelling, search_terms
from winnow.records import Claim, Evidence, Report

_TABLES = ("reports", "events", "wordings", "mentions", "links")


@dataclass(frozen=True)
class Graph:
    content_hash: str
    reports: Sequence[Report]
    evidence: Sequence[Evidence]
    events: Sequence[Event]
    strengths: Mapping[Claim, float]
    scorer_version: str | None
    extractor_version: str | None
    checked_on: str | None


def published_hash(database: connection) -> str | None:
    with database.cursor() as rows:
        rows.execute("SELECT content_hash FROM winnow.generations g JOIN winnow.live ON g.id = live.generation")
        return next((content_hash for (content_hash,) in rows), None)


def publish(database: connection, graph: Graph, withdrawn: Set[str]) -> None:
    """`withdrawn` are the hashes of the files that the user took out. The caller commits."""
    take_write_lock(database)
    with database.cursor() as rows:
        _refuse_silent_loss(rows, graph.reports, withdrawn)
        rows.execute(
            "INSERT INTO winnow.generations (content_hash, scorer_version, extractor_version, checked_on)"
            " VALUES (%s, %s, %s, %s) RETURNING id",
            (graph.content_hash, graph.scorer_version, graph.extractor_version, graph.checked_on),
        )
        [(generation,)] = rows.fetchall()
        _copy_graph(rows, generation, graph, _event_ids(rows, graph.events))
        # The planner must know the new generation's size, or it takes it for empty.
        rows.execute("ANALYZE winnow.reports (generation, id), winnow.mentions (generation, report_id)")
        rows.execute("INSERT INTO winnow.links SELECT * FROM winnow.count_links() WHERE generation = %s", (generation,))
        rows.execute("UPDATE winnow.live SET generation = %s", (generation,))
        for table in _TABLES:
            rows.execute(f"DELETE FROM winnow.{table} WHERE generation < %s", (generation,))
            rows.execute(f"ANALYZE winnow.{table}")
        rows.execute("SELECT winnow.apply_corrections(%s)", (generation,))


def _refuse_silent_loss(rows: cursor, reports: Sequence[Report], withdrawn: Set[str]) -> None:
    accounted_for = withdrawn | {file for report in reports for file in report.files}
    rows.execute(
        "SELECT id, source, files FROM winnow.reports JOIN winnow.live USING (generation)"
        " WHERE NOT example AND NOT files <@ %s::text[]",
        (list(accounted_for),),
    )
    present = {report.id for report in reports}
    lost = [(source, min(set(files) - accounted_for)) for report, source, files in rows if report not in present]
    if lost:
        source, file = lost[0]
        raise PipelineError(
            f"Publishing would drop {len(lost):,} reports that nobody withdrew, so the graph stays as it was. "
            f"Their file (source {source!r}) is missing, changed or set aside. "
            f"Add it again, or run `winnow withdraw {file}`."
        )


def _event_ids(rows: cursor, events: Sequence[Event]) -> list[int]:
    """Each event keeps the oldest id that one of its keys had. If an event splits, its larger part keeps it."""
    rows.execute("SELECT key, event_id FROM winnow.event_ids")
    known: dict[str, int] = dict(rows.fetchall())
    ids: dict[int, int] = {}
    taken: set[int] = set()
    for index in sorted(range(len(events)), key=lambda index: -len(events[index].wordings)):
        if free := {known[key] for key in events[index].keys if key in known} - taken:
            ids[index] = min(free)
            taken.add(min(free))
    new = [index for index in range(len(events)) if index not in ids]
    rows.execute("SELECT nextval('winnow.next_event_id') FROM generate_series(1, %s)", (len(new),))
    ids.update(zip(new, (number for (number,) in rows.fetchall()), strict=True))
    changed = {key: ids[at] for at, event in enumerate(events) for key in event.keys if known.get(key) != ids[at]}
    rows.execute("DELETE FROM winnow.event_ids WHERE key = ANY (%s)", ([key for key in changed if key in known],))
    copy_rows(rows, "winnow.event_ids", changed.items())
    return [ids[index] for index in range(len(events))]


def _copy_graph(rows: cursor, generation: int, graph: Graph, ids: Sequence[int]) -> None:
    events = list(zip(ids, graph.events, strict=True))
    by_key = {key: number for number, event in events for key in event.keys}
    by_wording = {wording: number for number, event in events for wording in event.wordings}
    provinces = {region: province(region) for region in {report.region for report in graph.reports} if region}
    uses = Counter(wording for each in graph.evidence for wording in (each.mention.cause, each.mention.effect))
    tables = {
        "reports": (
            (r.id, r.text, r.date, r.region, provinces.get(r.region or ""), r.source, r.example, r.files)
            for r in graph.reports
        ),
        "events": (
            (number, e.name, e.category, e.pests, by_key.get(e.opposite_key or ""), None, False) for number, e in events
        ),
        "wordings": (
            (wording, number, number, uses[wording], search_spelling(wording), search_terms(e.keys[0], e.pests))
            for number, e in events
            for wording in e.wordings
        ),
        "mentions": (
            (
                *(each.report_id, each.sentence, m.cause, m.effect, by_wording[m.cause], by_wording[m.effect]),
                *(m.sign, m.kind, graph.strengths.get(m.claim), graph.strengths.get(Claim(m.effect, m.cause, m.sign))),
                *(None, False, False),
            )
            for each in graph.evidence
            for m in [each.mention]
        ),
    }
    for table, values in tables.items():
        copy_rows(rows, f"winnow.{table}", ((generation, *row) for row in values))
