"""Runs a function once for each GPU of this machine, under PyTorch's distributed launcher."""

import logging
import multiprocessing
import os
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import torch
from torch import distributed

from winnow.errors import PipelineError, SettingsError, WinnowError
from winnow.learning.device import matmul_type, pick_device
from winnow.progress import say

Result = TypeVar("Result")
_LOOPBACK = "lo0" if sys.platform == "darwin" else "lo"


def launch(function: Callable[[], Result], processes: int | None) -> Result:
    """Returns the first process's result. `processes` defaults to one for each GPU, or to one on a CPU."""
    gpus = torch.cuda.device_count() if torch.cuda.is_available() else 0
    processes = processes or gpus or 1
    if processes > gpus > 0:
        raise SettingsError(f"training.processes is {processes}, but only {gpus} GPU(s) can be seen. Set it to null.")
    precision = str(matmul_type(pick_device())).removeprefix("torch.")
    where = torch.cuda.get_device_name() if gpus else "the CPU"
    say(f"  Training on {where} in {precision}, with {processes} process{'es' if processes > 1 else ''}.")
    return function() if processes == 1 else _launch_several(function, processes)


def _launch_several(function: Callable[[], Result], processes: int) -> Result:
    from torch.distributed.elastic.multiprocessing.api import DefaultLogsSpecs, SignalException
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError
    from torch.distributed.launcher.api import LaunchConfig, elastic_launch

    # PyTorch's TCP store listens on every interface, so the processes meet through files instead.
    os.environ["TORCH_DISABLE_SHARE_RDZV_TCP_STORE"] = "1"
    with tempfile.TemporaryDirectory(prefix="winnow-launch-") as name:
        meeting = Path(name)
        config = LaunchConfig(
            min_nodes=1,
            max_nodes=1,
            nproc_per_node=processes,
            max_restarts=0,
            run_id="winnow",
            local_addr="127.0.0.1",
            rdzv_backend="c10d",
            rdzv_endpoint=str(meeting / "launcher"),
            rdzv_configs={"store_type": "file"},
            logs_specs=DefaultLogsSpecs(log_dir=name),
        )
        # The launcher logs a traceback for every process that a failure takes down, which buries the cause.
        logging.disable(logging.ERROR)
        try:
            result: Result = elastic_launch(config, _join)(function, meeting)[0]
        except SignalException as stopped:
            # Being told to stop, as an evicted pod is, is no fault of the training, and the status must say so.
            sys.exit(128 + stopped.sigval)
        except ChildFailedError as error:
            rank, failure = error.get_first_failure()
            note = meeting / "failure"
            ended = f"Training process {rank} ended with status {failure.exitcode}. -9 often means too little memory."
            raise PipelineError(note.read_text(encoding="utf-8") if note.exists() else ended) from None
        finally:
            logging.disable(logging.NOTSET)
    return result


def _join(function: Callable[[], Result], meeting: Path) -> Result:
    threading.Thread(target=_end_with_launcher, daemon=True).start()
    rank, processes, device = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"]), pick_device()
    os.environ.update(GLOO_SOCKET_IFNAME=_LOOPBACK, NCCL_SOCKET_IFNAME=_LOOPBACK)
    torch.set_num_threads(max(torch.get_num_threads() // processes, 1))
    try:
        if device.type == "cuda":
            torch.cuda.set_device(device)
        backend = distributed.get_default_backend_for_device(device)
        distributed.init_process_group(backend, f"file://{meeting}/group", rank=rank, world_size=processes)
        result = function()
    except Exception as error:
        _note_first_failure(meeting / "failure", error)
        raise
    distributed.destroy_process_group()
    return result


def _note_first_failure(note: Path, error: Exception) -> None:
    with suppress(FileExistsError), note.open("x", encoding="utf-8") as file:
        if isinstance(error, WinnowError):
            file.write(str(error))
        else:
            traceback.print_exception(error)
            file.write(traceback.format_exception_only(error)[-1].strip())


def _end_with_launcher() -> None:
    """The launcher holds the work folder's lock, so no process may go on writing there once it is killed."""
    if launcher := multiprocessing.parent_process():
        launcher.join()
        os._exit(1)
