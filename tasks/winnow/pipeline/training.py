"""What every training stage does around its model.

The work happens in a folder named by the hash of the stage's inputs. A killed run resumes there, and
a result that another process (a pod, say) has finished there is taken as it is.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

from winnow.files import content_hash, replacing, write_text
from winnow.pipeline.definition import read_stages
from winnow.workspace import Workspace

# Given a folder for the model and a file for checkpoints, trains and returns the loss of each step.
Train = Callable[[Workspace, Path, Path], list[float]]


def work_folder(workspace: Workspace, name: str) -> Path:
    inputs = read_stages(workspace.pipeline)[name].inputs
    return workspace.state / "work" / name / content_hash(*(workspace.root / path for path in inputs))


def ensure_trained(workspace: Workspace, name: str, train: Train) -> Path:
    work = work_folder(workspace, name)
    result, checkpoint = work / "result", work / "checkpoint.safetensors"
    if not result.is_dir():
        with replacing(result) as partial:
            curve = train(workspace, partial / "model", checkpoint)
            rows = "".join(f"{step},{loss:.4f}\n" for step, loss in enumerate(curve, 1))
            write_text(partial / "loss.csv", f"step,loss\n{rows}")
        checkpoint.unlink(missing_ok=True)
    return result


def train_stage(workspace: Workspace, name: str, train: Train) -> None:
    result = ensure_trained(workspace, name, train)
    model, curve = (workspace.root / path for path in read_stages(workspace.pipeline)[name].outputs)
    with replacing(model) as partial:
        shutil.copytree(result / "model", partial)
    write_text(curve, (result / "loss.csv").read_text())
    for other in result.parents[1].iterdir():
        if other != result.parent:
            shutil.rmtree(other)
