"""What every gate stage does with its verdict."""

from winnow.files import write_json
from winnow.progress import say
from winnow.release.decide import Trial, decide
from winnow.release.registry import ModelKind, Registry
from winnow.settings import GateSettings
from winnow.workspace import Workspace


def gate_stage(workspace: Workspace, kind: ModelKind, trial: Trial, settings: GateSettings) -> None:
    """A refusal is a result, not a failure: the stage succeeds and the live model stays."""
    decision = decide(Registry(workspace.models, kind), workspace.build / kind / "candidate", trial, settings)
    verdict = {"version": decision.version, "verdict": decision.verdict, "reasons": "; ".join(decision.reasons)}
    write_json(workspace.verdict(kind), verdict | decision.figures)
    say(f"  The {kind} {decision.version} was {decision.verdict}: {verdict['reasons']}.")
