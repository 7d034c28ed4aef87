"""Edits causes with an LLM, by the three-part prompt of eq. 7."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import yaml

from winnow.causal.augmentation.edits import Edit, Generation, Question
from winnow.causal.augmentation.vocabulary import DATA
from winnow.llm import Conversation, Llm, conversation
from winnow.records import LONGEST_EVENT
from winnow.settings import LlmSettings
from winnow.text import language

Task = Literal["counterfactual", "paraphrase"]
_PROMPTS = yaml.safe_load((DATA / "prompts.yaml").read_bytes())
_SCHEMA = {
    "type": "object",
    "properties": {"edited_cause": {"type": "string"}},
    "required": ["edited_cause"],
    "additionalProperties": False,
}


def prompt(question: Question, task: Task) -> Conversation:
    """Eq. 7: P = {D, C, Q}, in the language of the cause."""

    def asked(cause: str, effect: str, hints: Sequence[str], sign: str = "promotes", **_: str) -> dict[str, object]:
        return {"cause": cause, "effect": effect, "sign": sign, "hints": hints}

    pair = question.pair
    parts = _PROMPTS[task][language(pair.cause)]
    examples = [(asked(**example), {"edited_cause": example["edited_cause"]}) for example in parts["examples"]]
    return conversation(parts["task"], examples, asked(pair.cause, pair.effect, question.hints, pair.sign))


def edit_with_llm(questions: Sequence[Question], task: Task, settings: LlmSettings, replies: Path) -> Generation:
    answers = Llm(settings, replies, _SCHEMA, _edited_cause).ask([prompt(question, task) for question in questions])
    edits = [Edit(question.pair, cause) for question, cause in zip(questions, answers.values, strict=True) if cause]
    return Generation(str(settings.model), edits, answers.failures, answers.requests, answers.tokens)


def _edited_cause(reply: Any) -> str:
    cause = str.strip(reply["edited_cause"])
    if not 0 < len(cause) <= LONGEST_EVENT or not cause.isprintable():
        raise ValueError(cause)
    return cause
