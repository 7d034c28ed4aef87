"""Publishing a synthetic graph, beside the same transaction with psycopg2's `execute_values` in place of COPY."""

import random
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from psycopg2.extensions import cursor
from psycopg2.extras import execute_values

from bench.graph_queries import make_events, make_graph
from bench.timing import Timing, show, timed
from winnow import Project
from winnow.database.connections import Database
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.publishing import Graph, publish


def run(project: Project, scale: float) -> None:
    for links in (round(100_000 * scale), round(1_000_000 * scale)):
        chance = random.Random(0)
        graph = make_graph("bench", make_events(links // 5, load_glossary(), chance), links, chance)
        ours = _publish(graph)
        with patch("winnow.graph.publishing.copy_rows", _insert):
            show("Publish links", "Python", links, ours, "`execute_values`", _publish(replace(graph)))


def _insert(into: cursor, table: str, rows: Iterable[Sequence[object]]) -> None:
    values = ([list(cell) if isinstance(cell, tuple) else cell for cell in row] for row in rows)
    execute_values(into, f"INSERT INTO {table} VALUES %s", values, page_size=1000)


def _publish(graph: Graph) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder))

        def work() -> None:
            with database.transaction() as connection:
                publish(connection, graph, set())

        try:
            with database.transaction():
                pass
            return timed(work)
        finally:
            database.server.stop()
