"""`backup` and `restore`."""

import shlex
from argparse import Namespace

from winnow.errors import InputError
from winnow.operations.backup.archive import back_up, restore_archive
from winnow.operations.remote import restore_remote
from winnow.workspace import Workspace


def backup(options: Namespace) -> None:
    manifest = back_up(Workspace.open(options.workspace), options.file)
    print(f"Saved {len(manifest.files):,} files in {options.file} ({options.file.stat().st_size / 1e6:,.1f} MB).")


def restore(options: Namespace) -> None:
    if options.remote:
        manifest = restore_remote(options.workspace, options.remote, options.push)
    elif options.push or not options.file:
        raise InputError("Give a backup file, or --remote URL. --push goes with --remote only.")
    else:
        manifest = restore_archive(options.workspace, options.file)
    print(f"Restored {len(manifest.files):,} files, as they were at {manifest.made_at}.")
    if options.remote and not options.push:
        print("Runs in this workspace now push to that remote, in place of the workspace that it came from.")
    print(f"Next: winnow -C {shlex.quote(str(options.workspace))} run")
