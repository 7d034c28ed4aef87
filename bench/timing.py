"""How a piece of work is timed, and how its row is shown."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HEADER = (
    "| Work | Interface | Size | Winnow | Peak memory | Peer | Its time | Ratio |\n|---|---|---|---|---|---|---|---|"
)


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


def timed(work: Callable[[], object], repeats: int = 1) -> Timing:
    """The median of the repeats, and the most memory that this process and its children held meanwhile."""
    times, peak, done = [], 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.is_set():
            with suppress(psutil.Error):
                family = [psutil.Process(), *psutil.Process().children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            done.wait(0.25)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        for _ in range(repeats):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    finally:
        done.set()
        watcher.join()
    return Timing(sorted(times)[len(times) // 2], peak / 2**20)


def show(work: str, interface: str, size: int, ours: Timing, peer: str = "", theirs: Timing | None = None) -> None:
    beside = [peer, _time(theirs.seconds), f"{theirs.seconds / ours.seconds:.1f}×"] if theirs else [""] * 3
    cells = [work, interface, f"{size:,}", _time(ours.seconds), f"{ours.megabytes / 1024:.1f} GB", *beside]
    print(f"| {' | '.join(cells)} |", flush=True)


def _time(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def command(workspace: Path, *arguments: object) -> None:
    words = [sys.executable, "-m", "winnow", "-C", workspace, *arguments]
    subprocess.run(list(map(str, words)), check=True, capture_output=True)


@contextmanager
def site(workspace: Path) -> Iterator[str]:
    """The address of `winnow serve`, on a free port of loopback."""
    import socket

    import httpx

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = [sys.executable, "-m", "winnow", "-C", str(workspace), "serve", "--port", str(port)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            httpx.Client(transport=httpx.HTTPTransport(retries=8)).get(f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
