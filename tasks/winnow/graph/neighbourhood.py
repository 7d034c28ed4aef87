"""The part of the graph around one event, laid out in columns: causes to its left and effects to its right."""

from collections.abc import Sequence
from dataclasses import dataclass

from psycopg2.extensions import connection

from winnow.graph import details, queries
from winnow.graph.queries import Filters, Link, Relation
from winnow.records import Category

_NEAR = 6
_CONTROLS = 4
_FAR = 2


@dataclass(frozen=True)
class Node:
    """The event itself is at column 0 and row 0."""

    id: int
    name: str
    category: Category
    column: int
    row: float


@dataclass(frozen=True)
class Neighbourhood:
    nodes: list[Node]
    links: list[Link]


def neighbourhood(
    database: connection,
    event_id: int,
    causes: Sequence[Link],
    effects: Sequence[Link],
    controls: Sequence[Link],
    filters: Filters,
) -> Neighbourhood:
    """The first few of each list, and for each cause or effect the strongest links one step further out."""
    links = list({link.id: link for link in (*causes[:_NEAR], *controls[:_CONTROLS], *effects[:_NEAR])}.values())
    left = [link.cause_id for link in (*causes[:_NEAR], *controls[:_CONTROLS])]
    right = [link.effect_id for link in effects[:_NEAR]]
    columns = dict.fromkeys(right, 1) | dict.fromkeys(left, -1) | {event_id: 0}
    opposites = {link.effect_id for link in controls[:_CONTROLS]} - columns.keys()
    columns |= dict.fromkeys(opposites, 0)
    # What an event would have led to does not follow once it is held back.
    onward = {link.cause_id for link in causes} | {link.effect_id for link in effects if link.sign == "promotes"}
    rows = {event_id: 0.0}
    sides: list[tuple[int, Relation, list[int]]] = [(-1, "causes", left), (1, "effects", right)]
    for side, relation, near in sides:
        placed: dict[int, float] = {}
        height = 0
        for each in (each for each in dict.fromkeys(near) if columns[each] == side):
            further = queries.related(database, relation, [each], 2 * _FAR, filters) if each in onward else []
            ends = {link.cause_id if side < 0 else link.effect_id: link for link in reversed(further)}
            far = [end for end in reversed(ends) if end not in columns][:_FAR]
            links += [ends[end] for end in far]
            columns |= dict.fromkeys(far, 2 * side)
            placed |= {end: height + at for at, end in enumerate(far)} | {each: height + max(len(far) - 1, 0) / 2}
            height += max(len(far), 1)
        rows |= {each: row - (height - 1) / 2 for each, row in placed.items()}
    rows |= {each: max(2, *rows.values()) + at for at, each in enumerate(opposites)}
    events = details.events(database, list(columns))
    return Neighbourhood([Node(e.id, e.name, e.category, columns[e.id], rows[e.id]) for e in events], links)
