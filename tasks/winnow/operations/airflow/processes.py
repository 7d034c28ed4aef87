"""Child processes that leave nothing behind."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO

import psutil


class Child:
    """A module of this Python environment, run in a process group of its own."""

    def __init__(
        self, arguments: Sequence[object], environment: Mapping[str, str] | None = None, log: IO[bytes] | None = None
    ) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
        )

    def terminate(self) -> None:
        self._signal_group(signal.SIGTERM)

    def stop(self, grace_seconds: float = 20) -> None:
        """Ask the process and all its descendants to end, and kill those that do not."""
        family = []
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                leader = psutil.Process(self.process.pid)
                family = [leader, *leader.children(recursive=True)]
        self.terminate()
        for member in family:
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                if os.getpgid(member.pid) != self.process.pid:
                    member.terminate()
        deadline = time.monotonic() + grace_seconds
        while any(map(_alive, family)) and time.monotonic() < deadline:
            time.sleep(0.1)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._signal_group(signal.SIGKILL)
        self.process.wait()

    def _signal_group(self, number: int) -> None:
        # macOS refuses to signal a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
