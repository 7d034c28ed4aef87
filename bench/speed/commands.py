"""The commands that should feel instant."""

from bench.timing import command, show, timed
from winnow import Project


def run(project: Project, scale: float) -> None:
    root, event = project.workspace.root, project.strongest(1)[0].effect
    command(root, "run")
    for name, *arguments in (["--help"], ["causes", event], ["run"]):
        label = "`run`, nothing changed" if name == "run" else f"`{name}`"
        show(label, "command", 1, timed(lambda words=(name, *arguments): command(root, *words), 5))
