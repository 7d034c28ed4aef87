"""Draws links as an SVG picture, in columns that run from causes to effects."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import networkx
from jinja2 import Environment, PackageLoader

from winnow.graph.details import PublishedEvent
from winnow.graph.queries import Link
from winnow.spreadsheets import xml_text

_SWEEPS = 4
_COLUMNS = 6
_LABEL_WIDTH = 26

Places = dict[int, tuple[int, float]]


def draw(events: Sequence[PublishedEvent], links: Sequence[Link], notes: Sequence[str]) -> str:
    templates = Environment(
        loader=PackageLoader("winnow.graph"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: xml_text(value) if isinstance(value, str) else value,
    )
    template = templates.get_template("graph.svg")
    return template.render(events=events, links=links, notes=notes, places=_places(links), label=_label)


def _places(links: Sequence[Link]) -> Places:
    """Each event's column and row. Parts that no link joins are set like lines of text, the largest first."""
    forward = networkx.DiGraph()
    for link in links:
        forward.add_nodes_from((link.cause_id, link.effect_id))
        # In a cycle, the link that comes last is the one drawn backwards.
        if not networkx.has_path(forward, link.effect_id, link.cause_id):
            forward.add_edge(link.cause_id, link.effect_id)
    places: Places = {}
    left = top = bottom = 0
    for members in sorted(networkx.weakly_connected_components(forward), key=lambda part: (-len(part), min(part))):
        columns = _columns(forward.subgraph(members))
        height = max(map(len, columns))
        rows = _rows(forward, columns, height)
        if left + len(columns) > _COLUMNS:
            left, top = 0, bottom
        places |= {event: (at, top + rows[event]) for at, column in enumerate(columns, left) for event in column}
        left, bottom = left + len(columns), max(bottom, top + height)
    return places


def _columns(part: Any) -> list[list[int]]:
    """Each event stands just before its nearest effect, which keeps most links short."""
    layers = list(networkx.topological_generations(part))
    column = {event: at for at, layer in enumerate(layers) for event in layer}
    for event in reversed(list(column)):
        column[event] = min((column[effect] - 1 for effect in part.successors(event)), default=column[event])
    return [sorted(event for event in column if column[event] == at) for at in range(len(layers))]


def _rows(graph: Any, columns: list[list[int]], height: int) -> dict[int, float]:
    """Moving each event towards its neighbours' mean row undoes most crossings."""
    rows: dict[int, float] = {}
    for column in [*columns, *reversed(columns)] * _SWEEPS:
        column.sort(
            key=lambda event: fmean(
                [rows[near] for near in networkx.all_neighbors(graph, event) if near in rows] or [0]
            )
        )
        rows |= {event: (at + 0.5) * height / len(column) - 0.5 for at, event in enumerate(column)}
    return rows


def _label(name: str) -> str:
    """Cut to the width of a box, in which a Chinese character counts double."""
    width = 0
    for end, character in enumerate(name):
        width += 1 if character.isascii() else 2
        if width > _LABEL_WIDTH:
            return name[: end - 1] + "…"
    return name
