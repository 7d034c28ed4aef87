"""The settings that the DAGs are built from."""

from contextlib import suppress
from pathlib import Path

from winnow.bundled_files import BUNDLED
from winnow.errors import SettingsError
from winnow.files import write_text
from winnow.operations.airflow.layout import PLANS
from winnow.settings import load_settings
from winnow.workspace import Workspace


def check_settings(workspace: Workspace) -> None:
    from croniter import croniter

    schedule = workspace.settings.schedule
    schedule.zone()
    for plan in PLANS:
        cron = getattr(schedule, plan.name)
        if cron is not None and not croniter.is_valid(cron):
            raise SettingsError(f'{workspace.params}: schedule.{plan.name} must be like "0 1 * * *" (cron), or null.')


def with_usable_settings(root: Path) -> Workspace:
    """The workspace, with the last settings that were free of mistakes.

    A DAG that does not parse never runs, and nobody is told. This way it runs, and its first task fails with the cause.
    """
    workspace = Workspace(root)
    kept = workspace.state / "params.last_good.yaml"
    try:
        check_settings(workspace)
    except SettingsError:
        with suppress(SettingsError):
            workspace.settings = load_settings(BUNDLED / "params.yaml")
            workspace.settings = load_settings(kept)
    else:
        if workspace.state.is_dir():
            write_text(kept, workspace.params.read_text(encoding="utf-8"))
    return workspace
