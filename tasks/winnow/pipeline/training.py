"""What every training stage does around its model.

The work happens in a folder named by the hash of the stage's inputs. A killed run resumes there, and
a result that another process (a pod, say) has finished there is taken as it is.
"""

import importlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from winnow.errors import InputError, PipelineError
from winnow.files import replacing, write_text
from winnow.pipeline.definition import Stage, read_stages
from winnow.pipeline.pinning import inputs_hash, pin_code, pin_settings, pinned_inputs
from winnow.progress import say
from winnow.workspace import Workspace

# Given a folder for the model and a file for checkpoints, trains and returns the loss of each step.
# Its workspace holds only the inputs that dvc.yaml declares.
Train = Callable[[Workspace, Path, Path], list[float]]


def training_stage(workspace: Workspace, name: str) -> Stage:
    stages = {stage.name: stage for stage in read_stages(workspace.pipeline).values() if stage.trains}
    if name not in stages:
        raise InputError(f"{name!r} is not a training stage. dvc.yaml has {', '.join(stages)}.")
    return stages[name]


def work_folder(workspace: Workspace, name: str) -> Path:
    return workspace.state / "work" / name / inputs_hash(workspace, training_stage(workspace, name))


def is_trained(workspace: Workspace, name: str) -> bool:
    return (work_folder(workspace, name) / "result").is_dir()


def train_work_only(workspace: Workspace, name: str) -> Path:
    """Train into the work folder and touch nothing that DVC tracks, which is why it needs no workspace lock."""
    train = importlib.import_module(f"winnow.stages.{training_stage(workspace, name).name}").train
    # As under DVC, a backbone's relative path starts at the workspace.
    with chdir(workspace.root):
        return ensure_trained(workspace, name, train)


def ensure_trained(workspace: Workspace, name: str, train: Train) -> Path:
    stage = training_stage(workspace, name)
    with pinned_inputs(workspace, stage) as pinned:
        work = workspace.state / "work" / name / inputs_hash(pinned, stage)
        with _only_trainer(work):
            if (work / "result").is_dir():
                say(f"  Taking the finished result in {work.relative_to(workspace.root)}.")
            else:
                _train(workspace, pinned, stage, train, work)
    if work != work_folder(workspace, name):
        raise PipelineError(f"The inputs of {name} changed while it trained, so its result is stale. Run it again.")
    return work / "result"


def train_stage(workspace: Workspace, name: str, train: Train) -> None:
    result = ensure_trained(workspace, name, train)
    model, curve = (workspace.root / path for path in training_stage(workspace, name).outputs)
    with replacing(model) as copy:
        shutil.copytree(result / "model", copy)
    write_text(curve, (result / "loss.csv").read_text())
    for other in set(result.parents[1].iterdir()) - {result.parent}:
        with suppress(Timeout), _lock(other).acquire(blocking=False):
            shutil.rmtree(other)


def _train(workspace: Workspace, pinned: Workspace, stage: Stage, train: Train, work: Path) -> None:
    from winnow.pipeline.launcher import launch

    pin_code(pinned, stage)
    pin_settings(workspace, pinned, stage)
    for unfinished in work.glob(".*.partial"):
        shutil.rmtree(unfinished)
    checkpoint = work / "checkpoint.safetensors"
    with replacing(work / "result") as result:
        process = partial(_train_in_process, pinned, stage, train, result / "model", checkpoint)
        curve = launch(process, pinned.settings.training.processes)
        rows = "".join(f"{step},{loss:.4f}\n" for step, loss in enumerate(curve, 1))
        write_text(result / "loss.csv", f"step,loss\n{rows}")
    for saved in work.glob("*.safetensors"):
        saved.unlink()


def _train_in_process(pinned: Workspace, stage: Stage, train: Train, model: Path, checkpoint: Path) -> list[float]:
    from winnow.learning.loop import is_leader

    pin_code(pinned, stage)
    # Every process ends with the same weights. The others' copies go when the pinned workspace does.
    return train(pinned, model if is_leader() else Path(mkdtemp(dir=pinned.root), "model"), checkpoint)


@contextmanager
def _only_trainer(work: Path) -> Iterator[None]:
    lock = _lock(work)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("  Waiting for another process that is training on the same inputs.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _lock(work: Path) -> FileLock:
    """It lies outside the work folder, so that removing the folder cannot let a second holder in."""
    folder = work.parents[1] / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / work.name)
