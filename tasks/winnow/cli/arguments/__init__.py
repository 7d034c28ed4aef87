"""The commands and their options, by subject. Nothing heavy is imported here, so that `--help` is instant."""

import argparse
from typing import Protocol


class AddCommand(Protocol):
    def __call__(self, name: str, summary: str, handler: str, *, json: bool = False) -> argparse.ArgumentParser:
        """`handler` names the function, as module:function within `winnow.cli`."""


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)
