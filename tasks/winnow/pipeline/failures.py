"""Why a stage failed, and whether it may pass next time."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from winnow.errors import InputError, WinnowError
from winnow.files import read_json, write_json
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


def _note(workspace: Workspace, stage: str) -> Path:
    """DVC passes on only a stage's exit status, so the reason travels in this file."""
    return workspace.state / "failures" / f"{stage}.json"


def noted_failure(workspace: Workspace, stage: str) -> Failure | None:
    note = _note(workspace, stage)
    return read_json(note, Failure) if note.exists() else None


def forget_failure(workspace: Workspace, stage: str) -> None:
    _note(workspace, stage).unlink(missing_ok=True)


@contextmanager
def noting_failure(workspace: Workspace, stage: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        write_json(_note(workspace, stage), diagnose(error))
        raise
