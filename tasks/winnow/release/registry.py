"""The versions of one kind of model, and the record of decisions that says which is live.

It lies outside DVC's outputs, so neither a rerun nor `dvc gc` can touch it. One atomic write of
decisions.json is what promotes a model: there is no second pointer that could disagree with it.
"""

import shutil
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from winnow.errors import DamagedModelError, InputError, NoLiveModelError
from winnow.files import content_hash, read_json, replacing, write_json

ModelKind = Literal["scorer", "extractor", "summariser"]
Line = Literal["grain", "news"]
MODELS: dict[Line, tuple[ModelKind, ...]] = {"grain": ("scorer", "extractor"), "news": ("summariser",)}
Verdict = Literal["promoted", "refused", "rolled back"]
_KEPT = 5


@dataclass(frozen=True)
class Decision:
    """A rollback names the version that it withdrew. `gate_set` and `policy` are hashes of what a gate judged by."""

    version: str
    verdict: Verdict
    reasons: tuple[str, ...]
    by: str = "gate"
    at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    figures: dict[str, float | None] = field(default_factory=dict)
    live_figures: dict[str, float | None] = field(default_factory=dict)
    checked_on: str = ""
    gate_set: str = ""
    policy: str = ""


@dataclass(frozen=True)
class LiveModel:
    version: str | None = None
    checked_on: str | None = None


class Registry:
    def __init__(self, models: Path, kind: ModelKind) -> None:
        self.kind = kind
        self._folder = models / kind
        self._record = self._folder / "decisions.json"

    def decisions(self) -> list[Decision]:
        return read_json(self._record, list[Decision]) if self._record.exists() else []

    def promotions(self) -> list[Decision]:
        """The promotions that were not rolled back, oldest first. The last is the live model's."""
        standing: list[Decision] = []
        for decision in self.decisions():
            if decision.verdict != "refused":
                standing = [earlier for earlier in standing if earlier.version != decision.version]
                standing += [decision] if decision.verdict == "promoted" else []
        return standing

    def live(self) -> LiveModel:
        return next((LiveModel(last.version, last.checked_on) for last in self.promotions()[-1:]), LiveModel())

    def require_live(self) -> str:
        if version := self.live().version:
            return version
        if decisions := self.decisions():
            raise NoLiveModelError(f"No {self.kind} has passed its gate: {'; '.join(decisions[-1].reasons)}.")
        command = "winnow run news" if self.kind in MODELS["news"] else "winnow run"
        raise NoLiveModelError(f"No {self.kind} has been trained yet. Run `{command}`.")

    def path(self, version: str) -> Path:
        return self._folder / version

    def is_whole(self, version: str) -> bool:
        return self.path(version).is_dir() and content_hash(self.path(version)) == version

    def checked_path(self, version: str, candidate: Path) -> Path:
        """Damaged files are never served. They are replaced from `candidate`, if that is the same version."""
        if not self.is_whole(version):
            if not candidate.is_dir() or content_hash(candidate) != version:
                raise DamagedModelError(
                    f"The files of the live {self.kind} {version} are damaged. "
                    f"Run `winnow models rollback --model {self.kind}`, or restore a backup."
                )
            self.store(candidate)
        return self.path(version)

    def store(self, candidate: Path) -> str:
        """Keep a copy of a candidate. Its version is the hash of its files."""
        version = content_hash(candidate)
        if not self.is_whole(version):
            with replacing(self.path(version)) as partial:
                shutil.copytree(candidate, partial, copy_function=shutil.copyfile)
        return version

    def record(self, decision: Decision) -> Decision:
        decisions = [*self.decisions(), decision]
        write_json(self._record, decisions)
        recent = {each.version for each in (*decisions[-_KEPT:], *self.promotions()[-_KEPT:])}
        for version in {each.version for each in decisions} - recent:
            shutil.rmtree(self.path(version), ignore_errors=True)
        return decision

    def promote(self, version: str, reason: str, by: str) -> Decision:
        """Overrule the gate."""
        judged = [each for each in self.decisions() if each.version == version and each.by == "gate"]
        if not judged:
            raise InputError(f"There is no {self.kind} {version!r}. `winnow models list` shows the versions.")
        if not reason.strip():
            raise InputError("Give the reason for the promotion with --reason.")
        self._require_whole(version)
        last = judged[-1]
        return self.record(
            Decision(
                version,
                "promoted",
                (reason,),
                by,
                figures=last.figures,
                checked_on=last.checked_on,
                gate_set=last.gate_set,
            )
        )

    def roll_back(self, reason: str, by: str) -> Decision:
        promotions = self.promotions()
        if len(promotions) < 2:
            raise InputError(f"There is no earlier {self.kind} to go back to.")
        self._require_whole(promotions[-2].version)
        back = f"back to {promotions[-2].version}"
        return self.record(Decision(promotions[-1].version, "rolled back", (reason, back) if reason else (back,), by))

    def _require_whole(self, version: str) -> None:
        if not self.is_whole(version):
            raise InputError(
                f"The files of {self.kind} {version} are damaged or gone. The last {_KEPT} versions are kept."
            )


def kinds_in_use(models: Path) -> list[ModelKind]:
    """Those of the main job, and any other that has ever had a candidate."""
    return [*MODELS["grain"], *(kind for kind in MODELS["news"] if (models / kind).is_dir())]
