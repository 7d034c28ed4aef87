"""Asks any OpenAI-compatible endpoint for JSON, within a budget, and never pays for an answer twice."""

import hashlib
import json
import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import openai

from winnow.errors import PipelineError, SettingsError
from winnow.files import write_text
from winnow.progress import Progress, say
from winnow.settings import LlmSettings

Answer = TypeVar("Answer")
Conversation = list[dict[str, str]]
_OUTAGES = ("time_out", "rate_limited", "server_error")
_FAILURES_IN_A_ROW = 12
_OVER_BUDGET = "over_budget"


@dataclass(frozen=True)
class Answers(Generic[Answer]):
    """None stands for a question that got no answer, and `failures` counts those by kind."""

    values: list[Answer | None]
    failures: dict[str, int]
    requests: int
    tokens: int


def conversation(task: str, examples: Sequence[tuple[object, object]], question: object) -> Conversation:
    """A task, worked examples and a question. The last two are JSON, so no user's text can pass for the task."""
    turns = [turn for asked, answered in examples for turn in (("user", asked), ("assistant", answered))]
    rest = [
        {"role": role, "content": json.dumps(value, ensure_ascii=False)} for role, value in [*turns, ("user", question)]
    ]
    return [{"role": "system", "content": task}, *rest]


class Llm(Generic[Answer]):
    """Each answer is written to `replies` as it arrives, under the hash of its request.

    `read` turns a reply's JSON into an answer. It raises ValueError, KeyError or TypeError at one that is not valid.
    """

    def __init__(
        self, settings: LlmSettings, replies: Path, schema: dict[str, Any], read: Callable[[Any], Answer]
    ) -> None:
        if not (os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")):
            raise SettingsError(
                f"llm.model is {settings.model}, so set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server."
            )
        self._settings, self._replies, self._schema, self._read = settings, replies, schema, read
        self._client = openai.OpenAI(
            api_key=os.environ.get("OPENAI_API_KEY") or "none", timeout=settings.seconds, max_retries=settings.retries
        )
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._failures: Counter[str] = Counter()
        self._spent = self._reserved = self._requests = self._failed_in_a_row = 0

    def ask(self, conversations: Sequence[Conversation]) -> Answers[Answer]:
        requests = [json.dumps(self._request(messages), ensure_ascii=False) for messages in conversations]
        distinct = list(dict.fromkeys(requests))
        progress, answers = Progress(f"Asking {self._settings.model}", len(distinct)), {}
        with self._client, ThreadPoolExecutor(self._settings.concurrency) as pool:
            try:
                for request, answer in zip(distinct, pool.map(self._answer, distinct), strict=True):
                    answers[request] = answer
                    progress.advance()
            finally:
                self._stopped.set()
        outages = sum(self._failures[kind] for kind in _OUTAGES)
        if self._requests and (outages == self._requests or all(answer is None for answer in answers.values())):
            raise self._gave_up()
        if left := self._failures[_OVER_BUDGET]:
            say(f"  The token budget is spent, and {left:,} questions were not asked. Raise llm.token_budget to go on.")
        return Answers([answers[request] for request in requests], dict(+self._failures), self._requests, self._spent)

    def _request(self, messages: Conversation) -> dict[str, Any]:
        settings = self._settings
        formats = {
            "json_schema": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": self._schema},
            },
            "json_object": {"type": "json_object"},
        }
        request = {
            "model": settings.model,
            "messages": messages,
            settings.length_parameter: settings.max_reply_tokens,
            "temperature": settings.temperature,
            "response_format": formats.get(settings.response_format),
        }
        return {name: value for name, value in request.items() if value is not None}

    def _answer(self, request: str) -> Answer | None:
        key = hashlib.sha256(request.encode()).hexdigest()
        kept = self._replies / key[:2] / f"{key}.json"
        if kept.exists() and (answer := self._parse(kept.read_text(encoding="utf-8", errors="replace"))) is not None:
            return answer
        # A token is at least one byte, so a request can never cost more than this.
        most = len(request.encode()) + self._settings.max_reply_tokens
        with self._lock:
            if self._stopped.is_set():
                return None
            if self._spent + self._reserved + most > self._settings.token_budget:
                self._failures[_OVER_BUDGET] += 1
                return None
            self._reserved += most
        try:
            content, failure, tokens = self._send(json.loads(request), most)
        except PipelineError:
            self._stopped.set()
            raise
        if (answer := self._parse(content)) is not None:
            write_text(kept, content)
        elif not failure:
            failure = "malformed"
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
        return answer

    def _parse(self, content: str) -> Answer | None:
        """Some servers wrap the JSON in a fence, or put reasoning before it."""
        content = content.rpartition("</think>")[2]
        try:
            return self._read(json.JSONDecoder().raw_decode(content, content.index("{"))[0])
        except (ValueError, KeyError, TypeError):
            return None

    def _send(self, request: dict[str, Any], most: int) -> tuple[str, str, int]:
        """The reply or the kind of failure, and the tokens that it cost."""
        try:
            reply = self._client.chat.completions.create(**request)
        except openai.APITimeoutError:
            return "", "time_out", most
        except openai.InternalServerError:
            return "", "server_error", 0
        except openai.APIError as error:
            if isinstance(error, openai.RateLimitError) and "insufficient_quota" not in (error.code, error.type):
                return "", "rate_limited", 0
            if error.code in ("content_filter", "content_policy_violation"):
                return "", "refused", 0
            said = str(error).replace(self._client.api_key, "…")
            raise PipelineError(f"The LLM endpoint failed: {said} Answers so far are kept.") from None
        tokens = getattr(getattr(reply, "usage", None), "total_tokens", None) or most
        choice = next(iter(getattr(reply, "choices", None) or ()), None)
        if choice is None or choice.message is None:
            return "", "malformed", tokens
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return "", "refused", tokens
        if choice.finish_reason == "length":
            return "", "cut_off", tokens
        return choice.message.content or "", "", tokens

    def _gave_up(self) -> PipelineError:
        counts = ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in (+self._failures).items())
        return PipelineError(f"The LLM endpoint is not giving usable answers ({counts}). Answers so far are kept.")
