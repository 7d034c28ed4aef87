"""Applies the numbered files in sql/migrations, each once."""

from collections.abc import Iterable
from pathlib import Path

from psycopg2 import errors
from psycopg2.extensions import connection
from psycopg2.extensions import cursor as Cursor

from winnow.bundled_files import BUNDLED
from winnow.errors import DatabaseError

_LOCK = 0x77696E6E6F77
_HISTORY = """
    CREATE SCHEMA IF NOT EXISTS winnow;
    CREATE TABLE IF NOT EXISTS winnow.migrations (number integer PRIMARY KEY, applied_at timestamptz DEFAULT now())
"""


def migration_files() -> dict[int, Path]:
    return {int(path.name.partition("_")[0]): path for path in (BUNDLED / "sql" / "migrations").glob("*.sql")}


def migrate(database: connection) -> None:
    files = migration_files()
    with database:
        applied = _applied(database)
    if applied - files.keys():
        raise DatabaseError("The database was last used by a newer release of Winnow. Upgrade the package.")
    if applied == files.keys():
        return
    with database, database.cursor() as cursor:
        take_write_lock(database)
        cursor.execute("SHOW server_encoding")
        if cursor.fetchone() != ("UTF8",):
            raise DatabaseError("The database cannot hold Chinese text. Create it with ENCODING 'UTF8'.")
        cursor.execute(_HISTORY)
        apply_migrations(cursor, files.keys() - _applied(database))
        try:
            cursor.execute((BUNDLED / "sql" / "reader_role.sql").read_text(encoding="utf-8"))
        except errors.InsufficientPrivilege as error:
            raise DatabaseError(
                f"The read-only role could not be set up: {error.diag.message_primary}. "
                f"Ask the administrator to run: ALTER ROLE {database.info.user} CREATEROLE"
            ) from error


def apply_migrations(into: Cursor, numbers: Iterable[int]) -> None:
    for number in sorted(numbers):
        into.execute(migration_files()[number].read_text(encoding="utf-8"))
        into.execute("INSERT INTO winnow.migrations (number) VALUES (%s)", (number,))


def take_write_lock(database: connection) -> None:
    """Wait for any other writer, on any machine, until this transaction ends."""
    with database.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", (_LOCK,))


def _applied(database: connection) -> set[int]:
    with database.cursor() as cursor:
        cursor.execute("SELECT FROM pg_tables WHERE schemaname = 'winnow' AND tablename = 'migrations'")
        if not cursor.rowcount:
            return set()
        cursor.execute("SELECT number FROM winnow.migrations")
        return {number for (number,) in cursor}
