"""The database's part of live state: one CSV file a table. Unlike a dump in SQL, loading it runs nobody's code."""

from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path

from psycopg2.extensions import cursor
from psycopg2.sql import SQL, Composed, Identifier

from winnow.database.connections import Database
from winnow.database.migrations import apply_migrations, migration_files, take_write_lock
from winnow.errors import InputError


@dataclass(frozen=True)
class Dump:
    """`migrations` are those that had shaped the tables. There are none if the workspace had no database yet."""

    migrations: list[int] = field(default_factory=list)
    sequences: dict[str, int] = field(default_factory=dict)


def dump_tables(database: Database, folder: Path) -> Dump:
    with database.transaction(snapshot=True) as connection, connection.cursor() as rows:
        # The same rows must give the same bytes, or they would be uploaded again.
        rows.execute("SET LOCAL synchronize_seqscans = off; SET LOCAL timezone = 'UTC'; SET LOCAL datestyle = 'ISO'")
        for table in _tables(rows):
            with (folder / f"{table}.csv").open("wb") as file:
                rows.copy_expert(_on(table, "COPY {} TO STDOUT (FORMAT csv, HEADER)"), file)
        rows.execute("SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'winnow' AND last_value > 0")
        return Dump(sorted(migration_files()), dict(sorted(rows.fetchall())))


def require_no_rows(database: Database) -> None:
    with database.transaction(snapshot=True) as connection, connection.cursor() as rows:
        _require_no_rows(rows)


def load_tables(database: Database, dump: Dump, folder: Path) -> None:
    """An older release's rows go into tables of that release's shape, which the next connection migrates."""
    with database.transaction() as connection, connection.cursor() as rows:
        take_write_lock(connection)
        _require_no_rows(rows)
        if set(dump.migrations) != migration_files().keys():
            rows.execute(_statements("unmigrate"))
            apply_migrations(rows, dump.migrations)
        tables = _tables(rows)
        # What a trigger would derive from the rows is in the other tables already.
        for table in reversed(tables):
            rows.execute(_on(table, "ALTER TABLE {0} DISABLE TRIGGER USER; DELETE FROM {0}"))
        for table in tables:
            with (folder / f"{table}.csv").open("rb") as file:
                rows.copy_expert(_on(table, "COPY {} FROM STDIN (FORMAT csv, HEADER)"), file)
        rows.execute("SET CONSTRAINTS ALL IMMEDIATE")
        for table in tables:
            rows.execute(_on(table, "ALTER TABLE {0} ENABLE TRIGGER USER; ANALYZE {0}"))
        for name, value in dump.sequences.items():
            rows.execute("SELECT setval(%s, %s)", (Identifier("winnow", name).as_string(rows), value))


def _require_no_rows(rows: cursor) -> None:
    # The pointer to the live generation is the one row that a new database has.
    for table in (table for table in _tables(rows) if table != "live"):
        rows.execute(_on(table, "SELECT FROM {} LIMIT 1"))
        if rows.rowcount:
            raise InputError(f"The database already holds data (in winnow.{table}). Restore into an empty database.")


def _tables(rows: cursor) -> list[str]:
    """Each comes after those that it refers to."""
    rows.execute(_statements("tables"))
    parents = dict(rows.fetchall())
    return [table for table in TopologicalSorter(parents).static_order() if table in parents]


def _on(table: str, statement: str) -> Composed:
    return SQL(statement).format(Identifier("winnow", table))


def _statements(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
