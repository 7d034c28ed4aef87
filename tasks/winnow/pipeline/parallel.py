"""Work that is spread over the machine's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
# Each process may hold a whole file in memory.
_MOST_PROCESSES = 8


def map_in_processes(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    if len(jobs) < 2:
        return list(map(work, jobs))
    with ProcessPoolExecutor(min(len(jobs), os.cpu_count() or 1, _MOST_PROCESSES)) as pool:
        return list(pool.map(work, jobs))
