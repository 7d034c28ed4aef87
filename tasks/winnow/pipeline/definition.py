"""The stage graph, as dvc.yaml declares it."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path, PurePosixPath
from typing import Any

import yaml


@dataclass(frozen=True)
class Stage:
    name: str
    description: str
    group: str
    line: str
    settings: tuple[str, ...]
    trains: bool
    always: bool
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def reads_from(self, other: "Stage") -> bool:
        """An input may be an output, a file within one, or a folder that holds one."""
        paths = product(map(PurePosixPath, self.inputs), map(PurePosixPath, other.outputs))
        return any(read.is_relative_to(written) or written.is_relative_to(read) for read, written in paths)


def read_stages(pipeline: Path) -> dict[str, Stage]:
    """In the file's order, which puts each stage after those that it reads from."""
    declared = yaml.load(pipeline.read_bytes(), yaml.CSafeLoader)["stages"]
    return {
        name: Stage(
            name=name,
            description=body["desc"],
            group=body["meta"]["group"],
            line=body["meta"].get("line", "grain"),
            settings=tuple(body["meta"].get("settings", ())),
            trains=body["meta"].get("trains", False),
            always=body.get("always_changed", False),
            inputs=_paths(body, "deps", "params"),
            outputs=_paths(body, "outs", "metrics", "plots"),
        )
        for name, body in declared.items()
    }


def stages_of(stages: dict[str, Stage], line: str) -> list[str]:
    return [name for name, stage in stages.items() if stage.line in (line, "both")]


def upstream(stages: dict[str, Stage]) -> dict[str, list[str]]:
    """The stages that each one reads from directly."""
    return {
        name: [other.name for other in stages.values() if stage.reads_from(other)] for name, stage in stages.items()
    }


def leading_to(stages: dict[str, Stage], last: str) -> list[str]:
    """A stage, after all that it needs."""
    before, wanted = upstream(stages), {last}
    for name in reversed(before):
        wanted.update(before[name] if name in wanted else ())
    return [name for name in before if name in wanted]


def _paths(body: dict[str, Any], *sections: str) -> tuple[str, ...]:
    return tuple(
        entry if isinstance(entry, str) else next(iter(entry)) for name in sections for entry in body.get(name, ())
    )
