"""One HTML page about a run. It has no scripts and loads nothing, so it can be mailed or opened on an intranet."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from winnow.files import read_records
from winnow.operations.history.charts import loss_curve
from winnow.operations.history.drift import drifts
from winnow.operations.history.graph import GraphLook, LinkState, movement
from winnow.operations.history.models import model_part
from winnow.operations.history.records import (
    LINKS,
    RunRecord,
    earlier_records,
    read_if_whole,
    runs_folder,
)
from winnow.pipeline.definition import read_stages
from winnow.progress import duration
from winnow.records import SetAside
from winnow.release.registry import kinds_in_use
from winnow.workspace import Workspace

_RUNS_COMPARED = 14


def render(workspace: Workspace, record: RunRecord, graph: GraphLook) -> str:
    """Call this before the run's own record is in place."""
    earlier = earlier_records(workspace, _RUNS_COMPARED)
    baseline = next((each for each in reversed(earlier) if each.graph), None)
    # The examples say nothing of what real reports should look like.
    comparable = baseline and baseline.graph and graph.size and baseline.graph.example == graph.size.example
    links_before = None
    with suppress(OSError, ValueError):
        links_before = read_records(runs_folder(workspace) / LINKS, LinkState)
    set_aside = [entry for path in workspace.set_aside_lists() for entry in read_records(path, SetAside)]
    return (
        _templates()
        .get_template("report.html")
        .render(
            workspace=workspace.root.name,
            record=record,
            earlier=earlier,
            baseline=baseline,
            graph=graph,
            stages=read_stages(workspace.pipeline),
            models=[model_part(workspace, kind, record.run) for kind in kinds_in_use(workspace.models)],
            movement=movement(links_before or (), graph.links),
            first_graph=links_before is None,
            drifts=drifts(baseline.mixes, graph.mixes) if baseline and comparable else None,
            set_aside=sorted(set_aside, key=lambda entry: bool(entry.place)),
            augmentation=read_if_whole(workspace.metrics / "augmentation.json", dict[str, object]),
            retriever_loss=loss_curve(workspace.metrics / "retriever_loss.csv"),
        )
    )


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "duration": duration,
        "when": lambda moment: f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M} UTC",
        "number": lambda value: f"{value:,}" if type(value) is int else str(value),
        "figure": _figure,
    }
    return templates


def _figure(value: float | None, digits: int = 3) -> str:
    return "–" if value is None else f"{value:.{digits}f}"
