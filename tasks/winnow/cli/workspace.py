"""`init`, `add`, `withdraw` and `db`."""

import shlex
from argparse import Namespace

from winnow import api
from winnow.cli.printing import print_links
from winnow.progress import say
from winnow.redaction import one_line

_ROWS_SHOWN = 20


def init(options: Namespace) -> None:
    folder = options.workspace / options.folder
    api.init(folder, empty=options.empty)
    following = "add FILE" if options.empty else "run"
    print(f"The workspace is ready. Next: winnow -C {shlex.quote(str(folder))} {following}")


def add(options: Namespace) -> int:
    results = api.Project(options.workspace).add(options.files, options.kind)
    for result in results:
        if result.outcome == "refused":
            say(one_line(f"winnow: {result.set_aside[0]} The file was not added."))
            continue
        left_out = f", {len(result.set_aside)} set aside" if result.set_aside else ""
        print(one_line(f"{result.file}: {result.outcome} as {options.kind} ({result.rows:,} kept{left_out})"))
        for entry in result.set_aside[:_ROWS_SHOWN]:
            say(one_line(f"  Set aside: {entry}"))
        if len(result.set_aside) > _ROWS_SHOWN:
            say("  After the next run, `winnow status --json` lists them all.")
    return any(result.outcome == "refused" for result in results)


def withdraw(options: Namespace) -> None:
    links = api.Project(options.workspace).withdraw(options.file, dry_run=options.dry_run)
    if links:
        print_links(links, sentences=False)
    done = (
        "Nothing was changed" if options.dry_run else "The file is now in data/withdrawn, and the next run applies this"
    )
    print(f"Links that go with it: {len(links):,}. {done}.")


def database(options: Namespace) -> None:
    project = api.Project(options.workspace)
    if options.action == "url":
        print(project.database.reader_dsn())
    else:
        project.database.server.stop()
