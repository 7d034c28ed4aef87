"""Builds the DAGs. Tasks and edges come from dvc.yaml; this adds schedule, retries, alerts and placement."""

from datetime import timedelta
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import (
    DAG,
    AssetAny,
    AssetOrTimeSchedule,
    AssetTriggeredTimetable,
    CronTriggerTimetable,
    TaskGroup,
    TriggerRule,
    chain,
)

from winnow.operations.airflow.closing import Push, Record
from winnow.operations.airflow.layout import PLANS, Layout, Plan, gated_model
from winnow.operations.airflow.operators import RunStage, StageTask, Verdict, alias_of, asset_of
from winnow.operations.airflow.policy import RetryWhatMayPass, alert_failed_task, alert_overdue_run
from winnow.operations.airflow.schedule import with_usable_settings
from winnow.pipeline.definition import Stage, read_stages
from winnow.workspace import Workspace

RETRY_DELAY = timedelta(minutes=5)


def build_dags(root: Path, page: str = "", plans: tuple[Plan, ...] = PLANS) -> list[DAG]:
    """`page` is the Markdown that the UI shows for each DAG, below its description."""
    workspace = with_usable_settings(root)
    stages = read_stages(workspace.pipeline)
    layouts = [Layout(stages, plan, plans) for plan in plans]
    awaited = {stage for layout in layouts for stage in layout.sources()}
    return [_dag(workspace, layout, awaited, page) for layout in layouts]


def _dag(workspace: Workspace, layout: Layout, awaited: set[Stage], page: str) -> DAG:
    plan, settings, schedule = layout.plan, workspace.settings, workspace.settings.schedule
    pods = sum(stage.trains for stage in layout.stages.values()) if settings.training.runner == "kubernetes" else 0
    with DAG(
        f"winnow_{plan.name}",
        description=plan.description,
        doc_md=f"{plan.description}\n\n{page}",
        tags=["winnow"],
        schedule=_timetable(workspace, layout),
        catchup=False,
        max_active_runs=1,
        # Stages take turns at the lock anyway, and two models trained on one machine only slow each other.
        max_active_tasks=max(pods, 1),
        on_failure_callback=partial(alert_overdue_run, workspace),
        default_args={
            "owner": "winnow",
            "execution_timeout": timedelta(minutes=schedule.stage_minutes),
            "retries": schedule.retries,
            "retry_delay": RETRY_DELAY,
            "retry_policy": RetryWhatMayPass(),
            "on_failure_callback": partial(alert_failed_task, workspace),
        },
    ) as dag:
        done: dict[str, StageTask] = {}
        # Airflow forbids groups that depend on each other, so one that dvc.yaml interrupts is drawn in parts.
        for group, members in groupby(layout.stages.values(), lambda stage: stage.group):
            with TaskGroup(group, add_suffix_on_collision=True):
                for stage in members:
                    first, done[stage.name] = _tasks(workspace, stage, layout.rechecked(stage.name), stage in awaited)
                    first.set_upstream([done[parent] for parent in layout.parents(stage.name)])
        _close(dag, workspace)
    # Only a run that Airflow itself has stalled can outlast every try of every task.
    limits = (task.execution_timeout + RETRY_DELAY for task in dag.tasks if task.execution_timeout)
    dag.dagrun_timeout = sum(limits, timedelta()) * (schedule.retries + 1)
    return dag


def _timetable(workspace: Workspace, layout: Layout) -> Any:
    """A grain agency's workspace downloads and trains nothing for news until someone starts to use it."""
    schedule, is_news = workspace.settings.schedule, any(stage.line == "news" for stage in layout.stages.values())
    cron = None if is_news and not workspace.uses_news() else getattr(schedule, layout.plan.name)
    clock = CronTriggerTimetable(cron, timezone=schedule.timezone) if cron else None
    if not (sources := layout.sources()):
        return clock
    # One run serves all the promotions that are waiting.
    assets: dict[str, Any] = {"assets": AssetAny(*map(asset_of, sources)), "batch_asset_events": True}
    return AssetOrTimeSchedule(timetable=clock, **assets) if clock else AssetTriggeredTimetable(**assets)


def _tasks(workspace: Workspace, stage: Stage, rechecked: list[str], awaited: bool) -> tuple[StageTask, StageTask]:
    """A stage's first task and its own: training comes before the latter, and a gate's verdict after it."""
    shared: dict[str, Any] = {"workspace": workspace, "stage": stage, "doc_md": stage.description}
    training = [_training_task(workspace, stage, shared)] if stage.trains else []
    own = RunStage(task_id=stage.name, options=[f"--recheck={name}" for name in rechecked], **shared)
    verdict = [Verdict(task_id=f"{stage.name}_verdict", **shared)] if gated_model(stage) else []
    tasks = [*training, own, *verdict]
    chain(*tasks)
    if awaited:
        tasks[-1].add_outlets([alias_of(stage)])
    return tasks[0], own


def _training_task(workspace: Workspace, stage: Stage, shared: dict[str, Any]) -> StageTask:
    limit = timedelta(minutes=workspace.settings.schedule.training_minutes)
    arguments: dict[str, Any] = shared | {"task_id": f"{stage.name}_work", "execution_timeout": limit}
    if workspace.settings.training.runner == "local":
        return RunStage(options=["--work-only"], **arguments)
    # The Kubernetes provider takes seconds to import.
    from winnow.operations.airflow.pod_operator import TrainInPod
    from winnow.operations.pods import pod_arguments

    return TrainInPod(**pod_arguments(workspace, stage.name) | arguments)


def _close(dag: DAG, workspace: Workspace) -> None:
    """The last tasks decide a run's state, so one that waits for success must follow those that run regardless."""
    last = dag.leaves
    with TaskGroup("finish"):
        record = Record(task_id="record", workspace=workspace, trigger_rule=TriggerRule.ALL_DONE)
        push = Push(task_id="push", workspace=workspace, trigger_rule=TriggerRule.ALL_DONE)
        outcome = EmptyOperator(task_id="outcome", trigger_rule=TriggerRule.NONE_FAILED)
    record.set_upstream(last)
    push.set_upstream(record)
    outcome.set_upstream([*last, record, push])
