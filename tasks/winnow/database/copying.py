"""Bulk loading with COPY."""

import io
from collections.abc import Iterable, Sequence
from itertools import islice

from psycopg2.extensions import cursor

_ROWS_AT_ONCE = 50_000


def copy_rows(into: cursor, table: str, rows: Iterable[Sequence[object]]) -> None:
    """`rows` hold every column of `table`, in order. A tuple becomes an array of text."""
    waiting = iter(rows)
    while chunk := list(islice(waiting, _ROWS_AT_ONCE)):
        lines = "".join(",".join(map(_cell, row)) + "\n" for row in chunk)
        into.copy_expert(f"COPY {table} FROM STDIN (FORMAT csv)", io.BytesIO(lines.encode()), size=2**20)


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        value = "{" + ",".join('"' + item.replace("\\", "\\\\").replace('"', '\\"') + '"' for item in value) + "}"
    # Quoted text is never taken for NULL, or for the end-of-data marker.
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else str(value)
