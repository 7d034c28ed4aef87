"""The command behind dvc.yaml's stages."""

from winnow.cli.arguments import AddCommand


def add(command: AddCommand) -> None:
    stage = command("stage", "Do one stage's work, as dvc.yaml does. It bypasses DVC.", "stage:stage")
    stage.add_argument("name", metavar="NAME", help="a stage of dvc.yaml")
