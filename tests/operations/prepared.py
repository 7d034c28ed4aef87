"""A miniature workspace that is ready to train its scorer, made without running the stages before it."""

from winnow.files import write_records
from winnow.stages import prepare

from ..miniature import configure, make_project, pairs


def prepared_project(folder, backbone):
    project = make_project(folder, backbone)
    configure(project, scorer={"epochs": 2})
    prepare.run(project.workspace)
    write_training_pairs(project.workspace, pairs())
    write_records(project.workspace.build / "augmentation" / "pairs.jsonl", [])
    return project


def write_training_pairs(workspace, rows):
    write_records(workspace.build / "training" / "train.jsonl", rows)
