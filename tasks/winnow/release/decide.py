"""Takes a candidate through its gate, once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from winnow.errors import WinnowError
from winnow.records import OWN_ORIGINS, STARTER_ORIGIN
from winnow.release.gate import objections
from winnow.release.measurement import Measurement
from winnow.release.registry import Decision, Registry
from winnow.settings import GateSettings
from winnow.text import digest


@dataclass(frozen=True)
class Trial:
    """How one kind of model is examined. Both functions take the folder of a stored version."""

    gate_set: str
    checked_on: str
    measure: Callable[[Path], Measurement]
    agrees_with_training: Callable[[Path], bool]


def decide(registry: Registry, candidate: Path, trial: Trial, settings: GateSettings) -> Decision:
    """A model that was ever live is not judged again, or a rerun would undo a rollback.

    A refused one is, but only after the gate's data or settings have changed.
    """
    version = registry.store(candidate)
    policy = digest(settings.model_dump_json())
    earlier = [decision for decision in registry.decisions() if decision.version == version]
    if earlier and (
        earlier[-1].verdict != "refused" or (earlier[-1].gate_set, earlier[-1].policy) == (trial.gate_set, policy)
    ):
        return earlier[-1]
    measured, live, reasons = Measurement(), None, []
    try:
        if not trial.agrees_with_training(registry.path(version)):
            reasons.append("the exported model does not agree with the trained one")
        measured = trial.measure(registry.path(version))
    except WinnowError as error:
        reasons.append(f"the exported model does not load: {error}")
    if live_version := registry.live().version:
        live = trial.measure(registry.path(live_version))
    headline = next(iter(measured.ratios), "")
    past = [each.figures.get(headline) for each in registry.promotions() if each.gate_set == trial.gate_set]
    reasons += objections(measured, live, max(filter(None, past), default=None), settings)
    passed = "met every floor" + (f", and is as good as the live model {live_version}" if live_version else "")
    return registry.record(
        Decision(
            version,
            "refused" if reasons else "promoted",
            tuple(reasons) or (passed,),
            figures=dict(measured.figures()),
            live_figures=dict(live.figures()) if live else {},
            checked_on=trial.checked_on,
            gate_set=trial.gate_set,
            policy=policy,
        )
    )


def describe_gate_set(origins: list[str], noun: str) -> str:
    """What a verdict says the model was checked on."""
    counts = Counter(origins)
    written, own = counts.pop(STARTER_ORIGIN, 0), sum(counts.pop(origin, 0) for origin in OWN_ORIGINS)
    parts = [f"{written} model-written {noun}"] if written else []
    parts += [f"{count} {noun} of {origin}" for origin, count in counts.items()]
    return " and ".join([*parts, *([f"{own} of your own"] if own else [])])
