"""Keeps secrets and terminal codes out of logs, records and alerts."""

import os
import re

_SECRET_NAME = re.compile("KEY|SECRET|TOKEN|PASSWORD|WEBHOOK|DATABASE_URL")
_LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]+(?=@)")
# Hiding every "1" or "false" would leave nothing to read.
_SHORTEST = 6
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def redact(text: str) -> str:
    """Secrets come from the environment only, but a library's error may quote one."""
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name) and len(value) >= _SHORTEST]
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return _LOGIN_IN_URL.sub("***", text)


def one_line(value: object) -> str:
    return _CONTROL.sub(" ", str(value))
