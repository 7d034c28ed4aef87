"""Edits causes through any OpenAI-compatible endpoint (eq. 7)."""

import hashlib
import json
import os
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

import openai
import yaml

from winnow.causal.augmentation.edits import Edit, Generation, Question
from winnow.causal.augmentation.vocabulary import DATA
from winnow.errors import PipelineError, SettingsError
from winnow.files import write_text
from winnow.progress import Progress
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
_FORMATS = {
    "json_schema": {"type": "json_schema", "json_schema": {"name": "edit", "strict": True, "schema": _SCHEMA}},
    "json_object": {"type": "json_object"},
}
_OUTAGES = ("time_out", "rate_limited", "server_error")
_FAILURES_IN_A_ROW = 12
OVER_BUDGET = "over_budget"


def messages(question: Question, task: Task) -> list[dict[str, str]]:
    """Eq. 7: P = {D, C, Q}, in the language of the cause."""

    def asked(cause: str, effect: str, hints: Sequence[str], sign: str = "promotes", **_: str) -> dict[str, str]:
        content = {"cause": cause, "effect": effect, "sign": sign, "hints": hints}
        return {"role": "user", "content": json.dumps(content, ensure_ascii=False)}

    pair = question.pair
    prompt = _PROMPTS[task][language(pair.cause)]
    turns = [{"role": "system", "content": prompt["task"]}]
    for example in prompt["examples"]:
        answer = json.dumps({"edited_cause": example["edited_cause"]}, ensure_ascii=False)
        turns += [asked(**example), {"role": "assistant", "content": answer}]
    return [*turns, asked(pair.cause, pair.effect, question.hints, pair.sign)]


def read_answer(content: str) -> str | None:
    """The edited cause, if the reply holds one. Some servers wrap the JSON in a fence or in reasoning."""
    content = content.rpartition("</think>")[2]
    try:
        cause = json.JSONDecoder().raw_decode(content, content.index("{"))[0]["edited_cause"].strip()
    except (ValueError, KeyError, AttributeError):
        return None
    return cause if 0 < len(cause) <= LONGEST_EVENT and cause.isprintable() else None


class LlmEditor:
    """Each answer is written to `replies` as it arrives, under the hash of its request, and never paid for again."""

    def __init__(self, settings: LlmSettings, replies: Path) -> None:
        if not (os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")):
            raise SettingsError(
                f"llm.model is {settings.model}, so set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server."
            )
        self._settings, self._replies = settings, replies
        self._client = openai.OpenAI(
            api_key=os.environ.get("OPENAI_API_KEY") or "none", timeout=settings.seconds, max_retries=settings.retries
        )
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._failures: Counter[str] = Counter()
        self._spent = self._reserved = self._requests = self._failed_in_a_row = 0

    def edit(self, questions: Sequence[Question], task: Task) -> Generation:
        requests = [json.dumps(self._request(question, task), ensure_ascii=False) for question in questions]
        distinct = list(dict.fromkeys(requests))
        progress, answers = Progress(f"Asking {self._settings.model}", len(distinct)), {}
        with self._client, ThreadPoolExecutor(self._settings.concurrency) as pool:
            try:
                for request, answer in zip(distinct, pool.map(self._answer, distinct), strict=True):
                    answers[request] = answer
                    progress.advance()
            finally:
                self._stopped.set()
        if self._requests and sum(self._failures[kind] for kind in _OUTAGES) == self._requests:
            raise self._gave_up()
        edits = [Edit(q.pair, cause) for q, r in zip(questions, requests, strict=True) if (cause := answers[r])]
        if self._requests and not edits:
            raise self._gave_up()
        return Generation(str(self._settings.model), edits, dict(+self._failures), self._requests, self._spent)

    def _request(self, question: Question, task: Task) -> dict[str, Any]:
        settings = self._settings
        request = {
            "model": settings.model,
            "messages": messages(question, task),
            settings.length_parameter: settings.max_reply_tokens,
            "temperature": settings.temperature,
            "response_format": _FORMATS.get(settings.response_format),
        }
        return {name: value for name, value in request.items() if value is not None}

    def _answer(self, request: str) -> str | None:
        key = hashlib.sha256(request.encode()).hexdigest()
        kept = self._replies / key[:2] / f"{key}.json"
        if kept.exists() and (cause := read_answer(kept.read_text(encoding="utf-8", errors="replace"))):
            return cause
        # A token is at least one byte, so a request can never cost more than this.
        most = len(request.encode()) + self._settings.max_reply_tokens
        with self._lock:
            if self._stopped.is_set():
                return None
            if self._spent + self._reserved + most > self._settings.token_budget:
                self._failures[OVER_BUDGET] += 1
                return None
            self._reserved += most
        try:
            cause, failure, tokens = self._ask(json.loads(request), most)
        except PipelineError:
            self._stopped.set()
            raise
        if cause:
            write_text(kept, json.dumps({"edited_cause": cause}, ensure_ascii=False))
        with self._lock:
            self._reserved, self._spent, self._requests = (
                self._reserved - most,
                self._spent + tokens,
                self._requests + 1,
            )
            self._failures[failure] += bool(failure)
            self._failed_in_a_row = self._failed_in_a_row + 1 if failure in _OUTAGES else 0
            if self._failed_in_a_row >= _FAILURES_IN_A_ROW:
                self._stopped.set()
                raise self._gave_up()
        return cause

    def _ask(self, request: dict[str, Any], most: int) -> tuple[str | None, str, int]:
        """The edited cause or the kind of failure, and the tokens that it cost."""
        try:
            reply = self._client.chat.completions.create(**request)
        except openai.APITimeoutError:
            return None, "time_out", most
        except openai.InternalServerError:
            return None, "server_error", 0
        except openai.APIError as error:
            if isinstance(error, openai.RateLimitError) and "insufficient_quota" not in (error.code, error.type):
                return None, "rate_limited", 0
            if error.code in ("content_filter", "content_policy_violation"):
                return None, "refused", 0
            said = str(error).replace(self._client.api_key, "…")
            raise PipelineError(f"The LLM endpoint failed: {said} Answers so far are kept.") from None
        tokens = getattr(getattr(reply, "usage", None), "total_tokens", None) or most
        choice = next(iter(getattr(reply, "choices", None) or ()), None)
        if choice is None or choice.message is None:
            return None, "malformed", tokens
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return None, "refused", tokens
        if choice.finish_reason == "length":
            return None, "cut_off", tokens
        cause = read_answer(choice.message.content or "")
        return cause, "" if cause else "malformed", tokens

    def _gave_up(self) -> PipelineError:
        counts = ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in (+self._failures).items())
        return PipelineError(f"The LLM endpoint is not giving usable answers ({counts}). Answers so far are kept.")
