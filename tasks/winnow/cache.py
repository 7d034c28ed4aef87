"""Row-by-row reuse: each result is kept under its input and the version of what produced it."""

import json
import sqlite3
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Generic, TypeVar
from zlib import crc32

from pydantic import ConfigDict, TypeAdapter

from winnow.errors import PipelineError
from winnow.progress import say
from winnow.text import digest

Input = TypeVar("Input", bound=Hashable)
Result = TypeVar("Result")
_ROWS_PER_COMMIT = 20_000
_VERSIONS_KEPT = 5
# A power cut may then damage the file, which the checksums or SQLite itself will show.
_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS rows (producer, input, result, checksum, PRIMARY KEY (producer, input));
    CREATE TABLE IF NOT EXISTS producers (producer PRIMARY KEY, kind, last_wrote);
"""


class Cache(Generic[Result]):
    def __init__(self, path: Path, producer: str, kind: Any) -> None:
        """The first word of `producer` is its kind. Only the latest few producers of a kind keep their rows."""
        self._path, self._producer = path, producer
        # Pydantic takes a configuration for a union, but not for a bare dataclass.
        self._adapter: TypeAdapter[Any] = TypeAdapter(
            kind | None,
            config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants"),
        )
        self.computed = 0

    def map(self, inputs: Sequence[Input], compute: Callable[[list[Input]], Sequence[Result]]) -> list[Result]:
        """The result for each input. `compute` gets only the distinct ones that were never seen."""
        try:
            return self._map(inputs, compute)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise PipelineError(f"The cache {self._path} cannot be used: {error}.") from error
        say(f"  The cache {self._path} is damaged, so it starts again.")
        self._path.replace(self._path.with_suffix(".damaged"))
        return self._map(inputs, compute)

    def _map(self, inputs: Sequence[Input], compute: Callable[[list[Input]], Sequence[Result]]) -> list[Result]:
        keys = {item: digest(repr(item)) for item in inputs}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=60)) as database:
            database.executescript(_SCHEMA)
            kept = self._read(database, list(keys.values()))
            found = {item: self._adapter.validate_json(kept[key]) for item, key in keys.items() if key in kept}
            missing = [item for item in keys if item not in found]
            for at in range(0, len(missing), _ROWS_PER_COMMIT):
                chunk = missing[at : at + _ROWS_PER_COMMIT]
                found.update(zip(chunk, compute(chunk), strict=True))
                self._write(database, {keys[item]: self._adapter.dump_json(found[item]) for item in chunk})
                self.computed += len(chunk)
        return [found[item] for item in inputs]

    def _read(self, database: sqlite3.Connection, keys: list[str]) -> dict[str, bytes]:
        rows = database.execute(
            "SELECT input, CAST(result AS BLOB), checksum FROM rows"
            " WHERE producer = ? AND input IN (SELECT value FROM json_each(?))",
            (self._producer, json.dumps(keys)),
        )
        return {key: result for key, result, checksum in rows if crc32(result or b"") == checksum}

    def _write(self, database: sqlite3.Connection, results: dict[str, bytes]) -> None:
        producer, kind = self._producer, self._producer.partition(" ")[0]
        rows = [(producer, key, result, crc32(result)) for key, result in results.items()]
        with database:
            database.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?)", rows)
            database.execute("INSERT OR REPLACE INTO producers VALUES (?, ?, ?)", (producer, kind, time.time()))
            query = "SELECT producer FROM producers WHERE kind = ? ORDER BY last_wrote DESC"
            outdated = database.execute(query, (kind,)).fetchall()[_VERSIONS_KEPT:]
            for table in ("rows", "producers"):
                database.executemany(f"DELETE FROM {table} WHERE producer = ?", outdated)
