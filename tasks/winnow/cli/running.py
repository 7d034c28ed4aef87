"""`run` and `status`."""

from argparse import Namespace

from winnow.api import PUSH, Project, Status
from winnow.cli.printing import print_json, print_links
from winnow.operations.history.records import REPORT, run_folders
from winnow.pipeline.runner import Run
from winnow.progress import duration, say
from winnow.redaction import one_line
from winnow.release.registry import MODELS, Line

_SET_ASIDE_SHOWN = 5


def run(options: Namespace) -> int:
    project = Project(options.workspace)
    result = project.run(options.profile, line=options.line, stages=options.stages)
    if options.stages:
        return report_failures(result)
    try:
        return conclude(project, result, options.line)
    finally:
        _print_report_path(project)


def conclude(project: Project, result: Run, line: Line) -> int:
    """Print the summary and the strongest links. A run fails if a stage did, or if no model has ever passed."""
    last = [each for each in result.stages if each.stage != PUSH][-1]
    if report_failures(result) and last.outcome != "ran":
        return 1
    current = project.status()
    print()
    _print_status(current)
    if line == "grain" and (links := project.strongest()):
        print("\nStrongest links")
        print_links(links, sentences=False)
    if not result.failures:
        for kind in MODELS[line]:
            project.registry(kind).require_live()
    return bool(result.failures)


def report_failures(result: Run) -> int:
    for failure in result.failures:
        say(f"winnow: {failure.stage} failed: {failure.reason}")
    return bool(result.failures)


def status(options: Namespace) -> None:
    project = Project(options.workspace)
    current = project.status()
    if options.json:
        print_json(current)
        return
    _print_status(current)
    _print_report_path(project)


def _print_report_path(project: Project) -> None:
    for folder in run_folders(project.workspace)[-1:]:
        print(f"\nReport: {folder / REPORT}")


def _print_status(current: Status) -> None:
    lines = [("Last run", _run_line(current.last_run) if current.last_run else "none yet: start one with `winnow run`")]
    for model in current.models:
        live, last = model.live, model.last_decision
        lines.append(
            (
                model.kind.title(),
                f"{live.version} is live, checked on {live.checked_on}" if live.version else "none is live",
            )
        )
        if last:
            figure = "".join(f" ({name} {value:.3f})" for name, value in list(last.figures.items())[:1] if value)
            lines.append(("", f"{last.version} was {last.verdict}{figure}: {'; '.join(last.reasons)}"))
    if graph := current.graph:
        reports = "example reports" if graph.example else "reports"
        unscored = "" if graph.scorer_version else ", unscored"
        lines.append(
            ("Graph", f"{graph.links:,} links{unscored}, {graph.events:,} events, {graph.reports:,} {reports}")
        )
    entries = sorted(current.set_aside, key=lambda entry: bool(entry.place))
    lines += [("Set aside", str(entry)) for entry in entries[:_SET_ASIDE_SHOWN]]
    if len(entries) > _SET_ASIDE_SHOWN:
        lines.append(("", f"and {len(entries) - _SET_ASIDE_SHOWN:,} more, which `winnow status --json` lists"))
    for label, line in lines:
        print(f"{label:<11}{one_line(line)}")


def _run_line(run: Run) -> str:
    outcome = "; ".join(f"{failure.stage} failed: {failure.reason}" for failure in run.failures) or "succeeded"
    return f"{run.started_at}, profile {run.profile}, {duration(run.seconds)}: {outcome}"
