"""The news paper's Tables 5 to 7. Each finished row is kept, so an interrupted run resumes."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import yaml
from filelock import FileLock

from winnow.errors import InputError
from winnow.files import read_json, replacing, write_json
from winnow.learning.plan import MANIFEST
from winnow.news.evaluation import Figure, figures
from winnow.news.neutraliser import NeutraliserManifest
from winnow.pipeline.measuring import Examiner
from winnow.pipeline.neutralising import CachedNeutraliser
from winnow.progress import say
from winnow.research.scratch import Scratch
from winnow.settings import overlay
from winnow.workspace import Workspace

_AS_PUBLISHED = {"replace_words": True, "tie_weight": 0.7, "tie_form": "derived", "bias_weight": 0.3}
_COMPARISON = "The test stories"


@dataclass(frozen=True)
class Row:
    table: int
    title: str
    method: str
    figures: dict[str, Figure]
    paper: list[float] | None = None


def reproduce_news_tables(
    workspace: Workspace, numbers: Sequence[int], stories: int | None, measured: int | None
) -> Iterator[Row]:
    """Every row of Tables 5 and 7 trains on as many `stories`, and is measured on as many validation stories."""
    if 6 in numbers and not (workspace.build / "summariser" / "intervals.json").exists():
        raise InputError("Table 6 measures the workspace's own summariser. Run `winnow run news` first.")
    tables = yaml.safe_load(Path(__file__).with_name("news_tables.yaml").read_bytes())
    budget = {"max_stories": stories} if stories else {}
    shared = overlay(workspace.settings.model_dump(mode="json"), {"profile": "quick", "writing": {"method": "plain"}})
    with FileLock(workspace.state / "news_tables.lock"):
        scratch = Scratch(workspace, "news_tables", ("stories", "stances", "public"))
        for number in numbers:
            if number == 6:
                yield from _comparison(workspace)
                continue
            for method, changes in tables[number]["rows"].items():
                say(f"Table {number}, {method}")
                paper = changes.pop("paper", None)
                values = overlay(shared, {"summariser": _AS_PUBLISHED | changes | budget})
                measure = partial(_on_validation, most=measured)
                found = scratch.result(values, "assemble_summariser", dict[str, Figure], measure, str(measured))
                yield Row(number, tables[number]["title"], method, found, paper)


def _on_validation(workspace: Workspace, most: int | None) -> dict[str, Figure]:
    examiner = Examiner(workspace)
    system = CachedNeutraliser(workspace, workspace.build / "summariser" / "candidate")
    return figures(examiner.measure(system, examiner.stories("validation")[:most]))


def _comparison(workspace: Workspace) -> Iterator[Row]:
    """The published systems, the candidate with the paper's plain beam search, and the candidate as it serves."""
    with workspace.lock():
        rows = read_json(workspace.build / "summariser" / "intervals.json", dict[str, dict[str, Figure]])
        examiner, plain = Examiner(workspace), workspace.state / "news_tables" / "plain"
        stories = examiner.test_stories()
        with replacing(plain) as copy:
            shutil.copytree(workspace.build / "summariser" / "candidate", copy, copy_function=shutil.copyfile)
            manifest = read_json(copy / MANIFEST, NeutraliserManifest)
            write_json(copy / MANIFEST, replace(manifest, writing=replace(manifest.writing, method="plain")))
    ours = rows.pop("test")
    rows |= {
        "Winnow, plain beam search": figures(examiner.measure(CachedNeutraliser(workspace, plain), stories)),
        "Winnow": ours,
    }
    return (Row(6, _COMPARISON, method, own) for method, own in rows.items())
