"""Takes a candidate through its gate, once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from winnow.errors import DamagedModelError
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
    """A candidate is judged once, or a rerun would undo a rollback or a promotion by hand."""
    version = registry.store(candidate)
    policy = digest(settings.model_dump_json())
    if standing := _standing_decision(registry, version, trial.gate_set, policy):
        return standing
    measured, live, reasons = Measurement(), None, []
    try:
        if not trial.agrees_with_training(registry.path(version)):
            reasons.append("the exported model does not agree with the trained one")
        measured = trial.measure(registry.path(version))
    except DamagedModelError as error:
        reasons.append(f"the exported model does not load: {error}")
    live_version = registry.live().version
    if live_version and registry.is_whole(live_version):
        live = trial.measure(registry.path(live_version))
    headline = next(iter(measured.ratios), "")
    past = [each.figures.get(headline) for each in registry.promotions() if each.gate_set == trial.gate_set]
    reasons += objections(measured, live, max(filter(None, past), default=None), settings)
    passed = "met every floor" + (f", and is as good as the live model {live_version}" if live else "")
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


def _standing_decision(registry: Registry, version: str, gate_set: str, policy: str) -> Decision | None:
    """A refusal stands until the gate changes. A promotion stands until training has moved on and then come back."""
    decisions = registry.decisions()
    last = next((each for each in reversed(decisions) if each.version == version), None)
    if last is None or last.verdict == "rolled back":
        return last
    if last.verdict == "refused":
        return last if (last.gate_set, last.policy) == (gate_set, policy) else None
    latest_candidate = next((each.version for each in reversed(decisions) if each.by == "gate"), None)
    return last if version in (latest_candidate, registry.live().version) else None


def describe_gate_set(origins: list[str], noun: str) -> str:
    """What a verdict says the model was checked on."""
    counts = Counter(origins)
    written, own = counts.pop(STARTER_ORIGIN, 0), sum(counts.pop(origin, 0) for origin in OWN_ORIGINS)
    parts = [f"{written} model-written {noun}"] if written else []
    parts += [f"{count} {noun} of {origin}" for origin, count in counts.items()]
    return " and ".join([*parts, *([f"{own} of your own"] if own else [])])
