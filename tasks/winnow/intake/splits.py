"""Which split a labelled row belongs to, and that no text reaches two of them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from winnow.errors import InputError
from winnow.intake import suites
from winnow.intake.screening import Candidate, Screened, faults
from winnow.records import STARTER_ORIGIN, Split
from winnow.text import digest

# When rows of two splits share a text, the row of the earlier split here stays.
_PROTECTED: tuple[Split, ...] = ("gate", "ood", "test", "validation", "train")


class Labelled(Protocol):
    @property
    def split(self) -> Split: ...


Record = TypeVar("Record", bound=Labelled)


def split_of(group: str) -> Split:
    """By a stable hash, so that a row never moves. Only a `split` column puts a row in the gate's set."""
    bucket = int(digest(group), 16) % 100
    return "validation" if 80 <= bucket < 86 else "test" if bucket >= 95 else "train"


def origin_of(path: Path) -> str:
    return STARTER_ORIGIN if path.parent.name == STARTER_ORIGIN else "user"


def reconcile(
    screened: Screened[Candidate],
    build: Callable[[Candidate], Record],
    identity: Callable[[Record], Hashable],
    label: Callable[[Record], Hashable],
    traces: Callable[[Record], Iterable[Hashable]],
) -> Screened[Record]:
    """Drop repeated rows, and set aside those that contradict another or leak between splits.

    `traces` are all the texts by which a row could be recognised in another split.
    """
    rows = sorted(((build(each), each) for each in screened.kept), key=lambda row: _PROTECTED.index(row[0].split))
    labels: dict[Hashable, Hashable] = {}
    splits: dict[Hashable, Split] = {}
    distinct: list[Record] = []
    findings: list[Candidate] = []
    for record, candidate in rows:
        key = identity(record)
        contradicts = key in labels and labels[key] != label(record)
        if key in labels and not contradicts:
            continue
        leaks = any(splits.get(trace, record.split) != record.split for trace in traces(record))
        if not (contradicts or leaks):
            labels[key] = label(record)
            splits.update(dict.fromkeys(traces(record), record.split))
        distinct.append(record)
        findings.append(Candidate(candidate.path, candidate.place, {"contradicts": contradicts, "leaks": leaks}))
    bad = faults(findings, suites.between_rows())
    kept = [record for index, record in enumerate(distinct) if index not in bad]
    return screened.keeping(kept, len(rows) - len(distinct), (findings[at].set_aside(bad[at]) for at in sorted(bad)))


def require_usable(
    screened: Screened[Any], rows: Sequence[tuple[str, Split]], needed: Sequence[Split], kind: str
) -> None:
    """Stop before training if a whole file was set aside, or if what is left cannot train and gate a model."""
    columns: dict[str, list[str]] = {"key": [key for key, _ in rows], "split": [split for _, split in rows]}
    reasons = [str(entry) for entry in screened.refused_files] or [
        reason for reason, _ in suites.failures(columns, suites.whole_set(list(columns), needed))
    ]
    if reasons:
        raise InputError(
            f"The labelled {kind} are broken, so nothing was trained and the live model stays: {reasons[0]} "
            f"Mend data/{kind}, or take the file out with `winnow withdraw`."
        )
