"""Progress of long steps, on standard error."""

import sys
import time

from winnow.redaction import one_line, redact


def say(message: str) -> None:
    """A message may quote a report or a library. Its later lines are indented, so that none passes for a message."""
    print("\n    ".join(map(one_line, redact(message).split("\n"))), file=sys.stderr, flush=True)


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest:02d} s" if minutes else f"{rest} s"


class Progress:
    """Shows the share done and the time left.

    A terminal gets one line that updates. A log gets a whole line now and then, because
    Airflow and Kubernetes show nothing of a line until it ends. A short step shows nothing.
    """

    def __init__(self, label: str, total: int, done: int = 0) -> None:
        self._label, self._total = label, total
        self._first = self._done = done
        self._terminal = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        now = time.monotonic()
        if self._done >= self._total:
            if self._shown > self._started:
                self._show(f"done in {duration(now - self._started)}", last=True)
        elif now - self._shown >= (1 if self._terminal else 15):
            self._shown = now
            left = (now - self._started) * (self._total - self._done) / (self._done - self._first)
            self._show(f"{self._done / self._total:.0%}, {duration(left)} left", last=False)

    def _show(self, state: str, *, last: bool) -> None:
        line = f"  {self._label}: {state}"
        if self._terminal:
            print(f"\r{line}\x1b[K", end="\n" if last else "", file=sys.stderr, flush=True)
        else:
            say(line)
