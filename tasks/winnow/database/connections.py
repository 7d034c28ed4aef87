"""Connections to the workspace's database: the one that WINNOW_DATABASE_URL names, or its private server."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psycopg2
from psycopg2.errors import QueryCanceled
from psycopg2.extensions import connection, make_dsn, parse_dsn

from winnow.bundled_files import BUNDLED
from winnow.database.migrations import migrate
from winnow.database.server import DATABASE, OWNER, PrivateServer
from winnow.errors import DatabaseError

_DEFAULTS = {"connect_timeout": "10", "application_name": "winnow"}


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[Any, ...]]


@cache
def query_text(name: str) -> str:
    return (BUNDLED / "sql" / "queries" / f"{name}.sql").read_text(encoding="utf-8")


class Database:
    def __init__(self, state: Path) -> None:
        self.url = os.environ.get("WINNOW_DATABASE_URL") or None
        self.server = PrivateServer(state)
        self._migrated = False

    @property
    def exists(self) -> bool:
        return self.url is not None or self.server.folder.exists()

    @contextmanager
    def transaction(self, *, snapshot: bool = False) -> Iterator[connection]:
        """As the owner. A `snapshot` cannot write, and all its statements see the same graph."""
        with _explained(), closing(self._connect()) as database:
            if not self._migrated:
                migrate(database)
                self._migrated = True
            if snapshot:
                database.set_session(isolation_level="REPEATABLE READ", readonly=True)
            with database:
                yield database

    @contextmanager
    def questions(self, seconds: float) -> Iterator[connection]:
        """A snapshot for Winnow's own queries on someone's behalf, each of which is stopped after `seconds`."""
        with self.transaction(snapshot=True) as database:
            with database.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = %s", (math.ceil(1000 * seconds),))
            try:
                yield database
            except QueryCanceled:
                raise _too_slow(seconds) from None

    def reader_dsn(self) -> str:
        """The connection string of the read-only login."""
        with self.transaction(snapshot=True) as database, database.cursor() as cursor:
            cursor.execute("SELECT name, password FROM winnow.reader_login")
            [(name, password)] = cursor.fetchall()
        if self.url:
            return _dsn(self.url, user=name, password=password)
        return _private_dsn(self.server.socket_folder() or self.server.start(), name)

    def query_as_reader(self, query: str, seconds: float) -> Table:
        """Run anyone's SQL. A session can lift its own time limit, so this one is kept from outside."""
        dsn = self.reader_dsn()
        with _explained(), closing(psycopg2.connect(dsn)) as database, database.cursor() as cursor:
            database.set_session(readonly=True)
            late = threading.Event()
            timer = threading.Timer(seconds, _end_session, (dsn, database.info.backend_pid, late))
            timer.start()
            try:
                cursor.execute(query)
            except psycopg2.Error:
                if late.is_set():
                    raise _too_slow(seconds) from None
                raise
            finally:
                timer.cancel()
            if cursor.description is None:
                raise DatabaseError("The statement returns no rows. Use SELECT.")
            return Table([column.name for column in cursor.description], cursor.fetchall())

    def _connect(self) -> connection:
        if self.url:
            return psycopg2.connect(_dsn(self.url))
        if socket := self.server.socket_folder():
            with suppress(psycopg2.OperationalError):
                return psycopg2.connect(_private_dsn(socket, OWNER))
        return psycopg2.connect(_private_dsn(self.server.start(), OWNER))


def _dsn(url: str, **changes: str) -> str:
    try:
        given = parse_dsn(url)
    except psycopg2.ProgrammingError:
        # libpq's message would quote the URL, password and all.
        raise DatabaseError("WINNOW_DATABASE_URL must look like postgresql://user:password@host/database.") from None
    if "user" in given:
        given.setdefault("dbname", given["user"])
    return make_dsn(**_DEFAULTS | given | changes | {"client_encoding": "UTF8"})


def _private_dsn(socket: str, user: str) -> str:
    return _dsn("", host=socket, port="5432", dbname=DATABASE, user=user)


def _too_slow(seconds: float) -> DatabaseError:
    return DatabaseError(f"The query was stopped after {seconds:g} s (database.query_seconds).")


def _end_session(dsn: str, process: int, late: threading.Event) -> None:
    late.set()
    with closing(psycopg2.connect(dsn)) as database, database.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s)", (process,))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except psycopg2.Error as error:
        raise DatabaseError(f"PostgreSQL: {str(error).strip()}") from error
