"""Checks the articles of known stance. A file that was checked before is not read again."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from winnow.files import content_hash, read_json, visible_files, write_json
from winnow.intake.news import check_stances
from winnow.intake.screening import Screened
from winnow.news.corpus import read_parts, write_part
from winnow.news.public import baly_parts, read_baly
from winnow.news.records import StanceArticle
from winnow.news.starter.reader import starter_articles
from winnow.pipeline.parallel import map_in_processes
from winnow.pipeline.validation import record_screening
from winnow.workspace import Workspace

Check = Callable[[], Screened[StanceArticle]]


def run(workspace: Workspace) -> None:
    folder, settings = workspace.build / "stances", workspace.stage_settings("validate_stances")
    checks = {folder / f"{content_hash(settings, *files)}.jsonl": check for files, check in _checks(workspace)}
    map_in_processes(_check_part, [(path, check) for path, check in checks.items() if not _counts_of(path).exists()])
    counts = [read_json(_counts_of(path), Screened[Any]) for path in checks]
    starter = starter_articles()
    if sum(len(each.kept) for each in counts) < len(starter):
        checks[own := folder / f"{content_hash(settings)}.jsonl"] = partial(Screened, starter)
        _check_part((own, checks[own]))
    for path in set(folder.iterdir()) - {path.with_suffix(end) for path in checks for end in _SUFFIXES}:
        path.unlink()
    parts = read_parts(folder)
    repeated = sum(len(part.repeated) for part in parts)
    total = Screened(
        kept=[None] * (sum(len(part.index().keys) for part in parts) - repeated),
        set_aside=[entry for each in counts for entry in each.set_aside],
        files=sum(each.files for each in counts),
        rows=sum(each.rows for each in counts),
        duplicates=repeated,
    )
    record_screening(workspace, "stances", total)


_SUFFIXES = (".jsonl", ".index", ".counts")


def _checks(workspace: Workspace) -> Iterator[tuple[list[Path], Check]]:
    for path in visible_files(workspace.data / "stances"):
        yield [path], partial(check_stances, [path], workspace.settings.intake)
    for files in baly_parts(workspace.data / "public" / "baly"):
        yield files, partial(_read_public, files)


def _read_public(files: list[Path]) -> Screened[StanceArticle]:
    rows = list(read_baly(files))
    return Screened(rows, files=len(files), rows=len(rows))


def _check_part(job: tuple[Path, Check]) -> None:
    """The counts are written last, and mark the part as whole."""
    path, screened = job[0], job[1]()
    write_part(path, screened.kept)
    write_json(_counts_of(path), screened.keeping([None] * len(screened.kept)))


def _counts_of(part: Path) -> Path:
    return part.with_suffix(".counts")
