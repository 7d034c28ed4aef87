"""The Python API. The commands of `winnow` call it."""

import getpass
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_args

from psycopg2.extensions import connection

from winnow.database.connections import Database, Table
from winnow.errors import InputError, WinnowError
from winnow.files import read_records
from winnow.graph import queries
from winnow.graph.merging.glossary import Glossary
from winnow.graph.queries import Chain, Link, Relation, Summary
from winnow.graph.search import find_events, named_pest
from winnow.intake import store
from winnow.intake.glossary import glossary_with
from winnow.intake.news import checked_articles
from winnow.intake.requests import checked_claim
from winnow.news.records import Article, Neutral
from winnow.pipeline.adding import Added, add_files, identify
from winnow.pipeline.definition import read_stages
from winnow.pipeline.neutralising import CachedNeutraliser
from winnow.pipeline.reading import find_mentions
from winnow.pipeline.runner import Run, StageResult, last_run, run_stages
from winnow.pipeline.serving import CachedExtractor, CachedScorer
from winnow.progress import say
from winnow.records import Mention, SetAside
from winnow.release.registry import MODELS, Decision, Line, LiveModel, ModelKind, Registry, kinds_in_use
from winnow.settings import save_profile
from winnow.workspace import DataKind, Workspace

AnyPath = str | PathLike[str]
PUSH = "push"
Served = TypeVar("Served")


@dataclass(frozen=True)
class ModelStatus:
    kind: ModelKind
    live: LiveModel
    last_decision: Decision | None


@dataclass(frozen=True)
class Status:
    workspace: str
    profile: str
    last_run: Run | None
    models: list[ModelStatus]
    graph: Summary | None
    set_aside: list[SetAside]


def init(folder: AnyPath, *, empty: bool = False) -> "Project":
    """Make a workspace with the starter data. `empty` leaves out the example reports."""
    return Project(Workspace.create(Path(folder), examples=not empty).root)


def restore(folder: AnyPath, file: AnyPath) -> "Project":
    """Bring a backup back, in a new folder or an empty workspace."""
    from winnow.operations.backup.archive import restore_archive

    restore_archive(Path(folder), Path(file))
    return Project(folder)


class Project:
    """An existing workspace. Whatever a user can put right is raised as a `WinnowError`."""

    def __init__(self, folder: AnyPath = ".") -> None:
        self._root = Workspace.open(Path(folder)).root
        self.database = Database(self.workspace.state)
        self._serving: dict[ModelKind, tuple[str, Any]] = {}

    @property
    def workspace(self) -> Workspace:
        """Made anew each time, so that a long-lived project sees changes to params.yaml."""
        return Workspace(self._root)

    def add(self, files: Sequence[AnyPath], kind: DataKind = "reports") -> list[Added]:
        if kind not in get_args(DataKind):
            raise InputError(f"Files can be added as {', '.join(get_args(DataKind))}.")
        return add_files(self.workspace, [Path(file) for file in ([files] if isinstance(files, str) else files)], kind)

    def withdraw(self, file: AnyPath, *, dry_run: bool = False) -> list[Link]:
        """Take an added file out. Returns the links that the next run will drop with it."""
        workspace = self.workspace
        with workspace.lock():
            store.empty_inbox(workspace)
            content = identify(workspace, str(file))
            links = []
            if self.database.exists:
                with self.database.transaction(snapshot=True) as database:
                    links = queries.resting_on(database, [content, *store.withdrawn_hashes(workspace)])
            if not dry_run:
                store.withdraw(workspace, content)
        return links

    def run(self, profile: str | None = None, *, line: Line = "grain", stages: Sequence[str] = ()) -> Run:
        """Bring a line up to date, record the run and push it. With `stages`, only run those.

        A failed stage or push is in the result, not raised: the others still ran.
        """
        if line not in MODELS:
            raise InputError(f"The lines are {' and '.join(MODELS)}.")
        if profile:
            save_profile(self.workspace.params, profile)
        run = run_stages(self.workspace, stages, line)
        return run if stages else self._keep(run)

    def get_data(self, name: str, local: AnyPath | None = None) -> None:
        """Take in a public data set, from its publisher or from a local copy."""
        from winnow.intake.public.catalogue import catalogue, take_data_set

        if name not in catalogue():
            raise InputError(f"The data sets are {', '.join(catalogue())}.")
        with self.workspace.lock():
            take_data_set(catalogue()[name], self.workspace.data / "public" / name, Path(local) if local else None)

    def backup(self, file: AnyPath) -> None:
        """Write all live state to one file, for `winnow.restore`."""
        from winnow.operations.backup.archive import back_up

        back_up(self.workspace, Path(file))

    def status(self) -> Status:
        workspace, graph = self.workspace, None
        if self.database.exists:
            with self.database.transaction(snapshot=True) as database:
                graph = queries.summary(database)
        registries = [self.registry(kind) for kind in kinds_in_use(workspace.models)]
        return Status(
            workspace=str(workspace.root),
            profile=workspace.settings.profile,
            last_run=last_run(workspace),
            models=[ModelStatus(each.kind, each.live(), next(reversed(each.decisions()), None)) for each in registries],
            graph=graph,
            set_aside=[entry for path in workspace.set_aside_lists() for entry in read_records(path, SetAside)],
        )

    def causes(self, event: str, limit: int = 20) -> list[Link]:
        """What promotes an event, strongest first. A suppressor is never a cause."""
        return self._related("causes", event, limit)

    def effects(self, event: str, limit: int = 20) -> list[Link]:
        """What an event promotes or suppresses, strongest first."""
        return self._related("effects", event, limit)

    def controls(self, event: str, limit: int = 20) -> list[Link]:
        """What suppresses an event or promotes its opposite, best attested first. It may also be a pest's name."""
        if named_pest(event, self.glossary):
            with self._questions() as database:
                return queries.pest_controls(database, find_events(database, event, self.glossary), limit)
        return self._related("controls", event, limit)

    def chains(self, start: str, end: str | None = None, *, steps: int = 4, limit: int = 20) -> list[Chain]:
        with self._questions() as database:
            starts = find_events(database, start, self.glossary)
            ends = None if end is None else find_events(database, end, self.glossary)
            return queries.chains(database, starts, ends, steps, limit)

    def strongest(self, limit: int = 10) -> list[Link]:
        with self._questions() as database:
            return queries.strongest(database, limit)

    def sql(self, query: str) -> Table:
        """Run a query as the read-only role, within the time limit."""
        return self.database.query_as_reader(query, self.workspace.settings.database.query_seconds)

    def export(self, file: AnyPath) -> None:
        """Write the graph as .xlsx (every view), .csv (the links), .graphml or .svg (the best attested links)."""
        from winnow.graph.exporting import export

        with self._published().transaction(snapshot=True) as database:
            export(database, Path(file))

    def score(self, claims: Sequence[tuple[str, str] | tuple[str, str, str]]) -> list[float]:
        """The strength of each (cause, effect) or (cause, effect, sign), by the live scorer."""
        checked = [checked_claim(*claim) for claim in claims]
        return [round(strength, 6) for strength in self._live("scorer", CachedScorer).strengths(checked)]

    def extract(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The claims in each text, by the live extractor: stated ones, forecasts and denials, told apart by `kind`."""
        workspace = self.workspace
        claims = find_mentions(
            texts, self._live("extractor", CachedExtractor), workspace.settings.llm, workspace.replies
        )
        return [list(dict.fromkeys(mention for _, mention in found)) for found in claims]

    def neutralize(self, stories: Sequence[Sequence[Article | Mapping[str, str]]]) -> list[Neutral]:
        """A neutral headline and summary for each story: articles with a title, a text and optionally a stance."""
        checked = list(map(checked_articles, stories))
        return self._live("summariser", CachedNeutraliser).neutralize(checked)

    def registry(self, kind: ModelKind) -> Registry:
        return Registry(self.workspace.models, kind)

    def promote(self, version: str, reason: str, kind: ModelKind = "scorer") -> Run:
        """Make a version live against its gate's verdict, and publish the graph with it."""
        with self.workspace.lock():
            self.registry(kind).promote(version, reason, getpass.getuser())
        return self._put_to_use(kind)

    def rollback(self, reason: str = "", kind: ModelKind = "scorer") -> Run:
        """Go back to the model that was live before this one, and publish the graph with it."""
        with self.workspace.lock():
            self.registry(kind).roll_back(reason, getpass.getuser())
        return self._put_to_use(kind)

    @property
    def glossary(self) -> Glossary:
        workspace = self.workspace
        return glossary_with(workspace.data / "glossary", workspace.settings.intake)

    def _live(self, kind: ModelKind, load: Callable[[Workspace, str], Served]) -> Served:
        """It stays loaded until another version goes live."""
        version = self.registry(kind).require_live()
        if kind not in self._serving or self._serving[kind][0] != version:
            self._serving[kind] = version, load(self.workspace, version)
        served: Served = self._serving[kind][1]
        return served

    def _put_to_use(self, kind: ModelKind) -> Run:
        groups = ("prepare", "graph") if kind in MODELS["grain"] else ("prepare",)
        stages = read_stages(self.workspace.pipeline).values()
        return self._keep(self.run(stages=[stage.name for stage in stages if stage.group in groups]))

    def _keep(self, run: Run) -> Run:
        from winnow.operations.history import record_run
        from winnow.operations.remote import push

        record_run(self.workspace, run)
        try:
            if push(self.workspace):
                say("✓ Push to the remote")
        except WinnowError as error:
            return replace(run, stages=(*run.stages, StageResult(PUSH, "failed", reason=str(error))))
        return run

    def _published(self) -> Database:
        if not self.database.exists:
            raise InputError("No graph has been published yet. Run `winnow run`.")
        return self.database

    def _questions(self) -> AbstractContextManager[connection]:
        return self._published().questions(self.workspace.settings.database.query_seconds)

    def _related(self, relation: Relation, event: str, limit: int) -> list[Link]:
        with self._questions() as database:
            return queries.related(database, relation, find_events(database, event, self.glossary), limit)
