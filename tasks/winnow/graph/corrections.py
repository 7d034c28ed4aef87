"""Editors' corrections. Each shows in the views when its transaction commits, which is the caller's to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from psycopg2.extensions import connection

from winnow.database.connections import query_text
from winnow.database.migrations import take_write_lock
from winnow.database.rows import fetch
from winnow.errors import InputError
from winnow.graph import details
from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import Glossary
from winnow.graph.queries import LinkId
from winnow.records import Claim, LabelledPair, Sign
from winnow.text import match_key, pair_key

Verdict = Literal["confirm", "reject", "reverse", "misread"]
CORRECTION_ORIGIN = "correction"
GONE = "This is no longer in the graph. Reload the page."
_CLAIM_VERDICTS = """
    SELECT action, event_id, other_id, wordings[1], other_wordings[1], sign FROM winnow.corrections
    WHERE action IN ('confirm', 'reject', 'reverse') AND undone_at IS NULL ORDER BY id
"""


@dataclass(frozen=True)
class Correction:
    """`event` and `other` are the cause and the effect, or the two events of a merge or a split, as named then.

    `texts` are the wordings that were split off, or the sentences that were misread.
    """

    id: int
    action: Verdict | Literal["merge", "split"]
    event_id: int
    event: str
    other_id: int
    other: str
    sign: Sign | None
    texts: list[str]
    note: str
    made_by: str
    made_at: datetime
    undone_by: str | None
    undone_at: datetime | None


def judge(
    database: connection, link: LinkId, verdict: Verdict, by: str, note: str = "", sentence_id: str | None = None
) -> Correction:
    """`reject` says that the claim is false, whoever makes it. `misread` says that the sentences do not make it:
    the one that `sentence_id` names, or all that state it now.
    """
    if sentence_id and verdict != "misread":
        raise InputError("Only `misread` applies to a single sentence.")
    take_write_lock(database)
    values = {"action": verdict, "sentence_id": sentence_id or None, "by": by, "note": note}
    return _record(database, query_text("judge"), link._asdict() | values)


def merge(database: connection, event_id: int, into_id: int, by: str, note: str = "") -> Correction:
    """The joined event has the name, category and pests of `into_id`."""
    take_write_lock(database)
    event, into = _event(database, event_id), _event(database, into_id)
    if event.id == into.id:
        raise InputError("These are one event already.")
    own, others = ([details.wordings(database, each.id)[0].wording] for each in (event, into))
    other = {"other_id": into.id, "other_name": into.name, "other_wordings": others, "category": None, "pests": None}
    return _regroup(database, "merge", event, own, by=by, note=note, **other)


def split(
    database: connection, event_id: int, wordings: Sequence[str], glossary: Glossary, by: str, note: str = ""
) -> Correction:
    """The wordings leave for a new event, named after the commonest of them."""
    take_write_lock(database)
    event = _event(database, event_id)
    uses = {each.wording: each.uses for each in details.wordings(database, event.id)}
    if not wordings or not set(wordings) < uses.keys():
        raise InputError("Choose some of the event's wordings, and leave it at least one.")
    [new, *_] = merge_events({wording: uses[wording] for wording in wordings}, glossary, None, 1)
    name = next((text for text in (new.name, *new.wordings, *wordings) if text != event.name), None)
    if name is None:
        raise InputError("That wording is the event's name. Split off the others instead.")
    other = {"other_id": None, "other_name": name, "other_wordings": None, "category": new.category}
    return _regroup(database, "split", event, sorted(set(wordings)), by=by, note=note, pests=list(new.pests), **other)


def undo(database: connection, correction_id: int, by: str) -> Correction:
    """The graph becomes what it would be had this correction never been made. The record of it stays."""
    take_write_lock(database)
    with database.cursor() as cursor:
        cursor.execute(
            "UPDATE winnow.corrections SET undone_by = %s, undone_at = now() WHERE id = %s AND undone_at IS NULL",
            (by, correction_id),
        )
        if not cursor.rowcount:
            raise InputError("There is no such correction, or it has been undone already.")
        cursor.execute("SELECT winnow.lift_corrections(generation) FROM winnow.live")
        cursor.execute("SELECT winnow.apply_corrections(generation) FROM winnow.live")
    return _correction(database, correction_id)


def history(
    database: connection, events: Sequence[int] = (), limit: int | None = None, offset: int = 0
) -> list[Correction]:
    """The latest first. With `events`, only those that concern all of them."""
    values = {"id": None, "events": list(events), "limit": limit, "offset": offset}
    return fetch(database, Correction, query_text("corrections"), values)


def training_pairs(database: connection) -> list[LabelledPair]:
    """The last standing verdict on each claim, in its commonest words. Misreadings say nothing of the claim.

    A reversal gives a true pair the other way round. The caller chooses the split.
    """
    verdicts: dict[LinkId, tuple[int, Claim, bool]] = {}
    with database.cursor() as cursor:
        cursor.execute(_CLAIM_VERDICTS)
        for place, (action, cause_id, effect_id, cause, effect, sign) in enumerate(cursor):
            link, claim = LinkId(cause_id, effect_id, sign), Claim(cause, effect, sign)
            if action == "reverse":
                verdicts.pop(link, None)
                link, claim = LinkId(effect_id, cause_id, sign), Claim(effect, cause, sign)
            verdicts[link] = place, claim, action != "reject"
    true = {link[:2] for link, (_, _, label) in verdicts.items() if label}
    pairs = {
        (match_key(claim.cause), match_key(claim.effect), claim.sign): LabelledPair(
            *claim,
            label=label,
            feedback=label and (link.effect_id, link.cause_id) in true,
            group=pair_key(claim.cause, claim.effect),
            origin=CORRECTION_ORIGIN,
        )
        for link, (_, claim, label) in sorted(verdicts.items(), key=lambda item: item[1])
    }
    return [pairs[key] for key in sorted(pairs)]


def _event(database: connection, event_id: int) -> details.PublishedEvent:
    for event in details.events(database, [event_id]):
        return event
    raise InputError(GONE)


def _regroup(
    database: connection, action: str, event: details.PublishedEvent, wordings: list[str], **values: object
) -> Correction:
    own = {"action": action, "event_id": event.id, "event_name": event.name, "wordings": wordings}
    return _record(database, query_text("regroup"), own | values)


def _record(database: connection, insert: str, values: dict[str, object]) -> Correction:
    with database.cursor() as cursor:
        cursor.execute(insert, values)
        if not cursor.rowcount:
            raise InputError(GONE)
        [(correction_id,)] = cursor.fetchall()
        cursor.execute("SELECT winnow.apply_corrections(generation, %s) FROM winnow.live", (correction_id,))
    return _correction(database, correction_id)


def _correction(database: connection, correction_id: int) -> Correction:
    values = {"id": correction_id, "events": [], "limit": 1, "offset": 0}
    return fetch(database, Correction, query_text("corrections"), values)[0]
