"""The entry point: results go to standard output, and progress and errors to standard error."""

import atexit
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from winnow.cli.parser import build_parser
from winnow.errors import WinnowError
from winnow.progress import say


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Importing torch or Great Expectations makes millions of objects that live to the end. Sweeping
    # them as they come, and once more at exit, would cost each stage about two seconds.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    options = build_parser().parse_args(arguments)
    module, _, function = options.handler.partition(":")
    try:
        status = getattr(importlib.import_module(f"winnow.cli.{module}"), function)(options)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    except (WinnowError, OSError) as error:
        say(f"winnow: {error}")
        status = 1
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    sys.exit(status or 0)
