"""Query results as records."""

from dataclasses import fields
from typing import Any, TypeVar

from psycopg2.extensions import connection

Record = TypeVar("Record")


def fetch(database: connection, kind: type[Record], query: str, values: dict[str, Any]) -> list[Record]:
    """Rows as dataclasses, whose fields are taken by column name."""
    with database.cursor() as cursor:
        cursor.execute(query, values)
        columns = [column.name for column in cursor.description or ()]
        places = [columns.index(field.name) for field in fields(kind)]  # type: ignore[arg-type]
        return [kind(*(row[place] for place in places)) for row in cursor]


def fetch_one(database: connection, kind: type[Record], query: str, values: dict[str, Any]) -> Record | None:
    return next(iter(fetch(database, kind, query, values)), None)
