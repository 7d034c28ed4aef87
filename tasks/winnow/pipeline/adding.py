"""Checks files and takes them in, or takes them out again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from winnow.errors import InputError
from winnow.files import content_hash, visible_files
from winnow.graph.merging.glossary import load_glossary
from winnow.intake.glossary import read_glossary
from winnow.intake.names import file_name
from winnow.intake.store import empty_inbox, stored_files, take_in
from winnow.records import SetAside
from winnow.workspace import DataKind, Workspace


@dataclass(frozen=True)
class Added:
    """What became of one file. A refused file's first `set_aside` entry says why."""

    file: str
    outcome: Literal["added", "already added", "refused"]
    rows: int
    set_aside: list[SetAside]


def add_files(workspace: Workspace, paths: Sequence[Path], kind: DataKind) -> list[Added]:
    """A folder stands for the files in it. A refused file does not hold up the others."""
    files = [file for path in paths for file in (visible_files(path) or [path] if path.is_dir() else [path])]
    results = []
    for path in files:
        rows, set_aside = _check(workspace, path, kind)
        if any(not entry.place for entry in set_aside):
            results.append(Added(file_name(path), "refused", 0, set_aside))
        else:
            results.append(
                Added(file_name(path), "added" if take_in(workspace, path, kind) else "already added", rows, set_aside)
            )
    with workspace.lock(wait=False) as locked:
        if locked:
            empty_inbox(workspace)
    return results


def _check(workspace: Workspace, path: Path, kind: DataKind) -> tuple[int, list[SetAside]]:
    from winnow.intake.news import check_stances, check_stories
    from winnow.intake.pairs import check_pairs
    from winnow.intake.reports import check_reports
    from winnow.intake.sentences import check_sentences

    if kind == "glossary":
        return _check_glossary(workspace, path)
    checks: dict[str, Any] = {
        # The next run then finds the file checked.
        "reports": partial(check_reports, cache=workspace.cache),
        "documents": check_reports,
        "pairs": check_pairs,
        "sentences": check_sentences,
        "stories": check_stories,
        "stances": check_stances,
    }
    screened = checks[kind]([path], workspace.settings.intake)
    return len(screened.kept), screened.set_aside


def _check_glossary(workspace: Workspace, path: Path) -> tuple[int, list[SetAside]]:
    """It must also agree with the glossaries that were added before."""
    earlier = [file for folder in (workspace.data, workspace.inbox) for file in visible_files(folder / "glossary")]
    try:
        entries = read_glossary([path], workspace.settings.intake)
        load_glossary([*read_glossary(earlier, workspace.settings.intake), *entries])
    except InputError as error:
        return 0, [SetAside(file_name(path), "", str(error).removeprefix(file_name(path)).lstrip(":, "))]
    return len(entries), []


def identify(workspace: Workspace, name: str) -> str:
    """The hash of the added file that a person means: by its content, its name or the hash itself."""
    stored = stored_files(workspace)
    path = Path(name)
    if path.is_file() and (file := content_hash(path)) in {each.hash for each in stored}:
        return file
    named = sorted({each.hash for each in stored if file_name(each.path) == file_name(path)})
    if len(named) > 1:
        raise InputError(f"Several added files are named {file_name(path)}. Name one by its hash: {', '.join(named)}.")
    if named or re.fullmatch("[0-9a-f]{12}", name):
        return named[0] if named else name
    raise InputError(f"No file named {file_name(path)} was added to this workspace.")
