"""Winnow's own files: written whole or not at all, and read back as typed records."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

Record = TypeVar("Record")


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden sibling to write to, file or folder, which takes `path`'s place when the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield partial
        for written in [partial] if partial.is_file() else visible_files(partial):
            with written.open("rb") as file:
                os.fsync(file.fileno())
        if path.is_dir():
            shutil.rmtree(path)
        partial.replace(path)
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Leaves a file that already holds `text` untouched."""
    content = text.encode()
    if not path.is_file() or path.read_bytes() != content:
        with replacing(path) as partial:
            partial.write_bytes(content)


def write_json(path: Path, value: object) -> None:
    write_text(path, to_json(value, indent=2, inf_nan_mode="null").decode() + "\n")


def read_json(path: Path, kind: type[Record]) -> Record:
    record: Record = adapter(kind).validate_python(json.loads(path.read_bytes()))  # type: ignore[arg-type]
    return record


def write_records(path: Path, records: Iterable[object]) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        file.writelines(to_json(record) + b"\n" for record in records)


def read_records(path: Path, kind: type[Record]) -> list[Record]:
    parse = adapter(kind).validate_json  # type: ignore[arg-type]
    with path.open("rb") as file:
        return [parse(line) for line in file]


def visible_files(folder: Path) -> list[Path]:
    """Every file under `folder`, less hidden ones and the lock files that Office leaves."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )


def content_hash(*paths: Path) -> str:
    """Of the bytes of these files and of the files in these folders, whatever their names."""
    total = hashlib.sha256()
    for path in paths:
        for member in visible_files(path) if path.is_dir() else [path]:
            with member.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:12]
