"""The command behind dvc.yaml's stages."""

from winnow.cli.arguments import AddCommand


def add(command: AddCommand) -> None:
    stage = command("stage", "Do one stage's work, as dvc.yaml does. It bypasses DVC.", "stage:stage")
    stage.add_argument("name", metavar="NAME", help="a stage of dvc.yaml")
    stage.add_argument(
        "--work-only",
        action="store_true",
        help="train into the stage's work folder, as a pod does; the next run takes the result from there",
    )
