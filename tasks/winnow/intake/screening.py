"""Runs a suite over the rows of many files, and sets aside bad rows and files with too many of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any, Generic, TypeVar

from winnow.errors import InputError
from winnow.intake import suites
from winnow.intake.names import file_name, valid_text
from winnow.records import SetAside
from winnow.settings import IntakeSettings

Record = TypeVar("Record")
# In a very short file, one slip is a large share.
_ALWAYS_TOLERATED = 2


@dataclass(frozen=True, slots=True)
class Candidate:
    """A row that awaits its checks. Its `values` are the columns that the suite sees."""

    path: Path
    place: str
    values: Mapping[str, Any]
    fault: str = ""

    def set_aside(self, reason: str) -> SetAside:
        return SetAside(file_name(self.path), self.place, reason)


@dataclass
class Screened(Generic[Record]):
    kept: list[Record]
    set_aside: list[SetAside] = field(default_factory=list)
    files: int = 0
    rows: int = 0
    duplicates: int = 0

    @property
    def refused_files(self) -> list[SetAside]:
        return [entry for entry in self.set_aside if not entry.place]

    def keeping(self, kept: list[Any], duplicates: int = 0, set_aside: Iterable[SetAside] = ()) -> "Screened[Any]":
        return Screened(kept, [*self.set_aside, *set_aside], self.files, self.rows, self.duplicates + duplicates)

    def counts(self) -> dict[str, int]:
        return {
            "files": self.files,
            "files_set_aside": len(self.refused_files),
            "rows": self.rows,
            "rows_set_aside": len(self.set_aside) - len(self.refused_files),
            "duplicates": self.duplicates,
            "kept": len(self.kept),
        }


def faults(candidates: Sequence[Candidate], suite: Sequence[suites.Check]) -> dict[int, str]:
    """The first thing wrong with each bad row."""
    found = {index: candidate.fault for index, candidate in enumerate(candidates) if candidate.fault}
    if candidates:
        columns = {name: [candidate.values[name] for candidate in candidates] for name in candidates[0].values}
        for reason, indices in suites.failures(columns, suite):
            found = dict.fromkeys(indices, reason) | found
    return found


def screen(
    paths: Sequence[Path],
    read: Callable[[Path], list[Candidate]],
    suite: Sequence[suites.Check],
    settings: IntakeSettings,
) -> Screened[Candidate]:
    return joined(screen_each(paths, read, suite, settings))


def screen_each(
    paths: Sequence[Path],
    read: Callable[[Path], list[Candidate]],
    suite: Sequence[suites.Check],
    settings: IntakeSettings,
) -> list[Screened[Candidate]]:
    """Each file's result, which no other file affects. The suite runs once for them all."""
    files: list[Screened[Candidate]] = []
    for path in paths:
        try:
            rows = read(path)
            files.append(Screened(rows, files=1, rows=len(rows)))
        except (InputError, OSError) as error:
            files.append(Screened([], [SetAside(file_name(path), "", valid_text(str(error)))], files=1))
    bad = faults([candidate for file in files for candidate in file.kept], suite)
    starts = accumulate((file.rows for file in files), initial=0)
    return [
        _sifted(file, [bad.get(start + at) for at in range(file.rows)], settings)
        for file, start in zip(files, starts, strict=False)
    ]


def joined(files: Sequence[Screened[Record]]) -> Screened[Record]:
    return Screened(
        [record for file in files for record in file.kept],
        [entry for file in files for entry in file.set_aside],
        sum(file.files for file in files),
        sum(file.rows for file in files),
        sum(file.duplicates for file in files),
    )


def _sifted(file: Screened[Candidate], reasons: list[str | None], settings: IntakeSettings) -> Screened[Candidate]:
    entries = [row.set_aside(reason) for row, reason in zip(file.kept, reasons, strict=True) if reason]
    kept = [row for row, reason in zip(file.kept, reasons, strict=True) if not reason]
    if entries and (not kept or len(entries) > max(settings.max_bad_share * file.rows, _ALWAYS_TOLERATED)):
        first = entries[0]
        many = f"{len(entries)} of its {file.rows} rows are bad. The first is {first.place}: "
        refusal = SetAside(first.file, "", (many if first.place else "") + first.reason)
        return file.keeping([], set_aside=[refusal, *(entry for entry in entries if entry.place)])
    return file.keeping(kept, set_aside=[entry for entry in entries if entry.place])
