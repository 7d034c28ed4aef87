"""What `winnow stage NAME` does: the command behind every stage of dvc.yaml."""

import importlib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from winnow.errors import InputError, WinnowError
from winnow.files import write_text
from winnow.pipeline.definition import read_stages
from winnow.redaction import redact
from winnow.workspace import Workspace

# Database and network trouble. By name, so that none of the libraries has to be imported.
_PASSING_TROUBLE = {
    "ConnectionError",
    "TimeoutError",
    "gaierror",
    "OperationalError",  # psycopg2, sqlite3
    "InterfaceError",
    "TransportError",  # httpx
    "APIConnectionError",  # openai
    "InternalServerError",
    "HTTPClientError",  # botocore
}


@dataclass(frozen=True)
class Failure:
    """`retryable` says that the same input may pass next time."""

    reason: str
    retryable: bool = False


KILLED = Failure("The process was killed before it could say why. Check the machine's memory.", retryable=True)


def diagnose(error: BaseException) -> Failure:
    reason = redact(str(error) if isinstance(error, WinnowError) else traceback.format_exception_only(error)[-1])
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, InputError):
        if _PASSING_TROUBLE & {kind.__name__ for kind in type(cause).__mro__}:
            return Failure(reason.strip(), retryable=True)
        cause = cause.__cause__ or cause.__context__
    return Failure(reason.strip())


def failure_note(workspace: Workspace, stage: str) -> Path:
    """DVC passes on only a stage's exit status, so the reason travels in this file."""
    return workspace.state / "failures" / f"{stage}.txt"


def noted_failure(workspace: Workspace, stage: str) -> Failure | None:
    note = failure_note(workspace, stage)
    return Failure(note.read_text(encoding="utf-8"), _retry_mark(note).exists()) if note.exists() else None


def forget_failure(workspace: Workspace, stage: str) -> None:
    note = failure_note(workspace, stage)
    note.unlink(missing_ok=True)
    _retry_mark(note).unlink(missing_ok=True)


@contextmanager
def noting_failure(workspace: Workspace, stage: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        failure, note = diagnose(error), failure_note(workspace, stage)
        write_text(note, failure.reason)
        if failure.retryable:
            _retry_mark(note).touch()
        raise


def execute(workspace: Workspace, name: str) -> None:
    if name not in read_stages(workspace.pipeline):
        raise InputError(f"dvc.yaml has no stage {name!r}.")
    with workspace.lock(), FileLock(workspace.stage_lock), noting_failure(workspace, name):
        importlib.import_module(f"winnow.stages.{name}").run(workspace)


def _retry_mark(note: Path) -> Path:
    return note.with_suffix(".retry")
