"""A workspace for experiments. Nothing in it is promoted or published, and each finished result is kept."""

import json
import shutil
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import yaml

from winnow.code_version import code_version
from winnow.errors import PipelineError
from winnow.files import content_hash, read_json, replacing, write_json, write_text
from winnow.pipeline.definition import leading_to, read_stages
from winnow.pipeline.runner import run_stages
from winnow.text import digest
from winnow.workspace import Workspace

Result = TypeVar("Result")


class Scratch:
    def __init__(self, workspace: Workspace, name: str, data: Sequence[str]) -> None:
        """It has a copy of those folders of data, and shares the backbones and the LLM's replies."""
        self._name, self._own = name, Workspace.create(workspace.state / name, examples=False)
        for folder in data:
            with replacing(self._own.data / folder) as partial:
                shutil.copytree(workspace.data / folder, partial)
        self._data = content_hash(*(self._own.data / folder for folder in data))
        for shared, link in ((workspace.backbones, self._own.backbones), (workspace.replies, self._own.replies)):
            shared.mkdir(parents=True, exist_ok=True)
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(shared)

    def result(
        self, values: dict[str, Any], last: str, kind: type[Result], measure: Callable[[Workspace], Result], *more: str
    ) -> Result:
        """What `measure` finds once stage `last` has run with these settings. `more` is what else it depends on."""
        stages = leading_to(read_stages(self._own.pipeline), last)
        code = [code_version(module) for module in (f"research.{self._name}", *(f"stages.{name}" for name in stages))]
        kept = (
            self._own.root / "results" / f"{digest(json.dumps(values, sort_keys=True), self._data, *code, *more)}.json"
        )
        if not kept.exists():
            write_text(self._own.params, yaml.safe_dump(values))
            workspace = Workspace(self._own.root)
            if failures := run_stages(workspace, stages).failures:
                raise PipelineError(f"{failures[0].stage} failed: {failures[0].reason}")
            write_json(kept, measure(workspace))
        return read_json(kept, kind)
