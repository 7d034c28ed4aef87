"""Asks an LLM for each sentence's claims, and accepts only spans that stand in the sentence."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import yaml

from winnow.files import adapter
from winnow.graph.extraction.spans import locate
from winnow.llm import Llm, conversation
from winnow.progress import say
from winnow.records import EvidenceKind, Mention, Sign
from winnow.settings import LlmSettings

_PROMPT = yaml.safe_load(Path(__file__).with_name("prompt.yaml").read_bytes())


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


_TEXT = {"type": "string"}
_PAIR = _object(
    cause=_TEXT, effect=_TEXT, sign=_TEXT | {"enum": get_args(Sign)}, kind=_TEXT | {"enum": get_args(EvidenceKind)}
)
_SCHEMA = _object(pairs={"type": "array", "items": _PAIR})


def mentions_by_llm(sentences: Sequence[str], settings: LlmSettings, replies: Path) -> list[list[Mention] | None]:
    """None for a sentence that got no valid answer."""
    examples = [({"text": each["text"]}, {"pairs": each["pairs"]}) for each in _PROMPT["examples"]]
    llm = Llm(settings, replies, _SCHEMA, lambda reply: adapter(list[Mention]).validate_python(reply["pairs"]))
    answers = llm.ask([conversation(_PROMPT["task"], examples, {"text": sentence}) for sentence in sentences])
    if unanswered := answers.values.count(None):
        say(f"  No answer for {unanswered:,} sentences {answers.failures}. The trained extractor reads those.")
    return [
        None if found is None else [each for each in dict.fromkeys(found) if _stands_in(each, sentence)]
        for sentence, found in zip(sentences, answers.values, strict=True)
    ]


def _stands_in(mention: Mention, sentence: str) -> bool:
    return bool(mention.cause.strip() and mention.effect.strip() and locate(mention, sentence))
