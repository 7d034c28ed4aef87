"""What every validation stage writes: its counts, what it set aside, and its splits."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from winnow.files import write_json, write_records
from winnow.intake.screening import Screened
from winnow.intake.splits import require_usable
from winnow.progress import say
from winnow.records import Split
from winnow.workspace import Workspace

_SHOWN = 5


def record_screening(workspace: Workspace, kind: str, screened: Screened[Any], **counts: int) -> None:
    write_records(workspace.set_aside(kind), screened.set_aside)
    write_json(workspace.metrics / f"{kind}.json", screened.counts() | counts)
    for entry in sorted(screened.set_aside, key=lambda entry: bool(entry.place))[:_SHOWN]:
        say(f"  Set aside: {entry}")


def record_splits(
    workspace: Workspace, kind: str, screened: Screened[Any], identity: Callable[[Any], str], needed: Sequence[Split]
) -> None:
    """Rows are sorted, so that neither the order nor the names of files can cause retraining."""
    rows = sorted(screened.kept, key=identity)
    splits = {split: [row for row in rows if row.split == split] for split in get_args(Split)}
    record_screening(workspace, kind, screened, **{split: len(members) for split, members in splits.items()})
    require_usable(screened, [(identity(row), row.split) for row in rows], needed, kind)
    for split, members in splits.items():
        write_records(workspace.build / kind / f"{split}.jsonl", members)
