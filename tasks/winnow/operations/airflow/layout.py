"""Which stages each DAG holds, and how they are joined. All of it but the table follows from dvc.yaml."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from winnow.pipeline.definition import Stage, leading_to, upstream
from winnow.pipeline.runner import needs

_IN_EVERY_DAG = "prepare"


@dataclass(frozen=True)
class Plan:
    """One DAG. `name` is also its key under `schedule` in params.yaml.

    The plan without `groups` takes every group that no other names.
    With `rechecks`, each task first confirms that the stages before it are still up to date.
    With `catches_up`, it does so for those of other DAGs, which may not have run yet.
    """

    name: str
    description: str
    groups: tuple[str, ...] = ()
    rechecks: bool = False
    catches_up: bool = False


PLANS = (
    Plan("graph", "Takes in new reports and publishes the graph with the live models.", ("graph",), rechecks=True),
    Plan("training", "Retrains the models whose data or settings changed, and takes each through its gate."),
    Plan("lexicon", "Takes in new articles of known stance, and rebuilds the bias lexicon.", ("lexicon",)),
    Plan(
        "news",
        "Retrains the neutral summariser if need be, and takes it through its gate.",
        ("detector", "summariser"),
        catches_up=True,
    ),
)


class Layout:
    def __init__(self, stages: dict[str, Stage], plan: Plan, plans: tuple[Plan, ...] = PLANS) -> None:
        named = {group for each in plans for group in each.groups}
        groups = {_IN_EVERY_DAG, *(plan.groups or {stage.group for stage in stages.values()} - named)}
        self.plan = plan
        self.stages = {name: stage for name, stage in stages.items() if stage.group in groups}
        self._all, self._upstream = stages, upstream(stages)
        self._ancestors: dict[str, set[str]] = {}
        needed = needs(stages)
        first = [name for name, stage in self.stages.items() if stage.group == _IN_EVERY_DAG]
        for name in self.stages:
            own = [other for other in needed[name] if other in self.stages] or ([] if name in first else first)
            self._ancestors[name] = set(own).union(*(self._ancestors[other] for other in own))

    def parents(self, name: str) -> list[str]:
        """The stages that must succeed first, less those that another of them already waits for."""
        implied = set().union(*(self._ancestors[other] for other in self._ancestors[name]))
        return sorted(self._ancestors[name] - implied)

    def rechecked(self, name: str) -> list[str]:
        """What to bring up to date along with a stage, under one hold of the lock.

        Another writer may have come between two tasks, and left new reports beside old scores.
        """
        earlier = self._ancestors[name] if self.plan.rechecks else set()
        if self.plan.catches_up:
            foreign = (other for other in self._upstream[name] if other not in self.stages)
            earlier = earlier.union(*(leading_to(self._all, other) for other in foreign))
        return [other for other, stage in self._all.items() if other in earlier and not stage.always]

    def sources(self) -> list[Stage]:
        """The stages of other DAGs that this one reads from, less those that come before another of them."""
        read = {other for name in self.stages for other in self._upstream[name]} - self.stages.keys()
        early = {other for name in read for other in self._upstream[name]}
        return [stage for name, stage in self._all.items() if name in read - early]


def gated_model(stage: Stage) -> str | None:
    """A gate is a stage that writes gates/<model>.json."""
    return next((path.stem for path in map(PurePosixPath, stage.outputs) if path.match("gates/*")), None)
