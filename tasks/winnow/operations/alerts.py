"""Alerts to the webhook that WINNOW_ALERT_WEBHOOK names. Without one, they only go to the log."""

import json
import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from http.client import HTTPException
from typing import Any, Literal
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from winnow.files import read_json, write_json
from winnow.progress import say
from winnow.text import digest
from winnow.workspace import Workspace

WEBHOOK = "WINNOW_ALERT_WEBHOOK"
# Airflow ends a finished task's callbacks after 20 s.
_ATTEMPTS, _ATTEMPT_SECONDS, _PAUSE_SECONDS = 3, 5, 1
# WeCom takes 2,048 bytes of text.
_CAUSE_BYTES = 1500


@dataclass(frozen=True)
class Alert:
    event: Literal["failed", "refused", "set_aside"]
    title: str
    cause: str
    link: str = ""


def send(workspace: Workspace, alert: Alert) -> bool:
    """Whether the webhook took the alert. Trouble is logged and never raised, so that it hides no other failure."""
    say(f"Alert: {alert.title}: {alert.cause}")
    if not (url := os.environ.get(WEBHOOK)):
        return False
    if not url.startswith(("http://", "https://")):
        say(f"The alert was not sent: {WEBHOOK} must start with http:// or https://.")
        return False
    body = json.dumps(_payload(workspace, alert), ensure_ascii=False).encode(errors="replace")
    for attempt in range(_ATTEMPTS):
        time.sleep(_PAUSE_SECONDS if attempt else 0)
        if not (trouble := _post(url, body)):
            return True
    say(f"The alert was not delivered to {WEBHOOK}: {trouble}.")
    return False


def send_new(workspace: Workspace, standing: Sequence[Alert]) -> None:
    """Of all the conditions that hold now, announce those that were not announced before.

    One that was not delivered is tried again next time, and one that ended and came back is new.
    Call this with the workspace locked.
    """
    ledger = workspace.state / "alerts.json"
    announced = read_json(ledger, list[str]) if ledger.exists() else []
    earlier, kept = Counter(announced), []
    for alert in standing:
        key = digest(alert.title, alert.cause)
        earlier[key] -= 1
        if earlier[key] >= 0 or send(workspace, alert):
            kept.append(key)
    write_json(ledger, kept)


def _payload(workspace: Workspace, alert: Alert) -> dict[str, Any]:
    cause = alert.cause.encode(errors="replace")[:_CAUSE_BYTES].decode(errors="ignore")
    text = f"Winnow ({workspace.root.name}): {alert.title}\n{cause}\n{alert.link}".strip()
    match workspace.settings.alerts.format:
        case "json":
            return asdict(alert) | {"workspace": str(workspace.root), "text": text}
        case "slack":
            # A cause may quote a user's file, and Slack reads <!channel> as a command.
            return {"text": text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")}
        case "dingtalk" | "wecom":
            return {"msgtype": "text", "text": {"content": text}}
        case "feishu":
            return {"msg_type": "text", "content": {"text": text}}


def _post(url: str, body: bytes) -> str:
    """What went wrong, if anything. The address holds a token, so no message may quote it."""
    try:
        request = Request(url, body, {"Content-Type": "application/json; charset=utf-8"})
        with urlopen(request, timeout=_ATTEMPT_SECONDS) as response:
            reply = response.read(10_000)
    except HTTPError as error:
        return f"it answered with status {error.code}"
    except (OSError, HTTPException, ValueError) as error:
        return type(getattr(error, "reason", error)).__name__
    # DingTalk, WeCom and Feishu refuse with status 200 and a code in the body.
    with suppress(ValueError, AttributeError):
        answer = json.loads(reply)
        if (code := answer.get("errcode") or answer.get("code")) not in (None, 0, 200):
            return f"it answered with error code {code}"
    return ""
