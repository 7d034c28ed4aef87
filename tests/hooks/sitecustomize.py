"""Loaded by every Python process that has this folder on its PYTHONPATH. `tests.hooks.switches` switches its parts on."""

import atexit
import os
import signal
import sys
from pathlib import Path


def keep_offline(log):
    """Refuses, and notes, any use of the network but a Unix socket or loopback."""

    def hook(event, arguments):
        if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
            host = arguments[1][0]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
            host = arguments[0]
        else:
            return
        if host not in (None, "localhost", "127.0.0.1", "::1"):
            with log.open("a") as file:
                print(*sys.orig_argv, event, host, file=file)
            raise OSError("This test allows no network.")

    sys.addaudithook(hook)


def kill_once(mark):
    """Kills the whole run as the stage is about to put its second file in place, or else as it ends."""
    writes = []

    def kill():
        mark.touch()
        os.killpg(0, signal.SIGKILL)

    def hook(event, arguments):
        if event == "os.rename" and str(arguments[0]).endswith(".partial"):
            writes.append(arguments[1])
            if len(writes) == 2:
                kill()

    if not mark.exists():
        sys.addaudithook(hook)
        atexit.register(kill)


if log := os.environ.get("WINNOW_TEST_NETWORK_LOG"):
    keep_offline(Path(log))
if (marks := os.environ.get("WINNOW_TEST_KILL_MARKS")) and sys.orig_argv[-2:-1] == ["stage"]:
    kill_once(Path(marks, sys.orig_argv[-1]))
