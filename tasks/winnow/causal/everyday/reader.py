"""Reads the everyday pairs that come with the package."""

import csv
from pathlib import Path

from winnow.records import LabelledPair
from winnow.text import pair_key


def read_everyday() -> list[LabelledPair]:
    with Path(__file__).with_name("pairs.tsv").open(encoding="utf-8", newline="") as file:
        return [
            LabelledPair(**row, group=pair_key(row["cause"], row["effect"]), origin="everyday")  # type: ignore[arg-type]
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
