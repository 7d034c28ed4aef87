"""Publishes the graph, unless the database already holds it."""

from winnow.database.connections import Database
from winnow.files import content_hash, read_json, read_records, write_json
from winnow.graph.merging.events import Event
from winnow.graph.publishing import Graph, publish, published_hash
from winnow.graph.queries import summary
from winnow.intake.store import withdrawn_hashes
from winnow.pipeline.definition import read_stages
from winnow.progress import say
from winnow.records import Claim, Evidence, Report
from winnow.release.registry import LiveModel
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    content = content_hash(*(workspace.root / path for path in read_stages(workspace.pipeline)["publish"].inputs))
    with Database(workspace.state).transaction() as database:
        if published_hash(database) == content:
            say("  The database already holds this graph.")
        else:
            publish(database, _graph(workspace, content), withdrawn_hashes(workspace))
        published = summary(database)
    counts = {name: getattr(published, name) for name in ("reports", "events", "links", "evidence")}
    write_json(workspace.metrics / "graph.json", counts)


def _graph(workspace: Workspace, content: str) -> Graph:
    build = workspace.build
    scorer, extractor = (read_json(build / "live" / f"{kind}.json", LiveModel) for kind in ("scorer", "extractor"))
    return Graph(
        content_hash=content,
        reports=read_records(build / "reports.jsonl", Report),
        evidence=read_records(build / "evidence.jsonl", Evidence),
        events=read_records(build / "events.jsonl", Event),
        strengths=dict(read_records(build / "scores.jsonl", tuple[Claim, float])),
        scorer_version=scorer.version,
        extractor_version=extractor.version,
        checked_on=scorer.checked_on,
    )
