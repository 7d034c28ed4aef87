"""Runs a suite over the rows of many files, and sets aside bad rows and files with too many of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from winnow.errors import InputError
from winnow.intake import suites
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
        return SetAside(self.path.name, self.place, reason)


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
    candidates: list[Candidate] = []
    set_aside: list[SetAside] = []
    for path in paths:
        try:
            candidates += read(path)
        except (InputError, OSError) as error:
            set_aside.append(SetAside(path.name, "", str(error)))
    bad = faults(candidates, suite)
    sizes = Counter(candidate.path for candidate in candidates)
    by_file: dict[Path, list[SetAside]] = {}
    for index in sorted(bad):
        by_file.setdefault(candidates[index].path, []).append(candidates[index].set_aside(bad[index]))
    refused = set()
    for path, entries in by_file.items():
        if len(entries) == sizes[path] or len(entries) > max(settings.max_bad_share * sizes[path], _ALWAYS_TOLERATED):
            refused.add(path)
            first = entries[0]
            many = f"{len(entries)} of its {sizes[path]} rows are bad. The first is {first.place}: "
            set_aside.append(SetAside(path.name, "", (many if first.place else "") + first.reason))
        set_aside += [entry for entry in entries if entry.place]
    kept = [each for index, each in enumerate(candidates) if index not in bad and each.path not in refused]
    return Screened(kept, set_aside, len(paths), len(candidates))
