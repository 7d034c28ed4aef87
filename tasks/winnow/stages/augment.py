"""Edits each chosen cause: with the LLM if one is named, and by rules only if none is."""

from winnow.causal.augmentation import rules
from winnow.causal.augmentation.edits import Generation, Question
from winnow.files import read_records, write_json
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    folder = workspace.build / "augmentation"
    questions = read_records(folder / "questions.jsonl", Question)
    method, llm = workspace.settings.augmentation.method, workspace.settings.llm
    if not questions or method == "none":
        generation = Generation("none: no pair needs an edit", [], {})
    elif llm.model:
        from winnow.causal.augmentation.llm import edit_with_llm

        generation = edit_with_llm(questions, method, llm, workspace.replies)
    else:
        generation = rules.edit(questions, flips=method == "counterfactual")
    write_json(folder / "generation.json", generation)
