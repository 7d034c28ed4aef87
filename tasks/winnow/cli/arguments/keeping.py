"""Commands that save and bring back a workspace's live state."""

from pathlib import Path

from winnow.cli.arguments import AddCommand, positive


def add(command: AddCommand) -> None:
    backup = command("backup", "Save all live state in one file.", "keeping:backup")
    backup.add_argument("file", metavar="FILE", type=Path, help="the ZIP file to write")

    restore = command("restore", "Bring live state back into a new folder or an empty workspace.", "keeping:restore")
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a file that `winnow backup` wrote")
    source.add_argument("--remote", metavar="URL", help="a DVC remote that runs were pushed to")
    restore.add_argument("--push", metavar="N", type=positive, help="an earlier push of the remote, by its number")
