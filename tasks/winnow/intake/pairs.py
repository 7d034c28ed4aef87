"""Labelled cause and effect pairs: the scorer's training data."""

from collections.abc import Sequence
from pathlib import Path

from winnow.intake import suites, values
from winnow.intake.raw import TABLES, check_file
from winnow.intake.screening import Candidate, Screened, screen
from winnow.intake.splits import origin_of, reconcile, split_of
from winnow.intake.tables import Layout, read_table
from winnow.records import LabelledPair
from winnow.settings import IntakeSettings
from winnow.text import digest, match_key, pair_key, pair_keys

_COLUMNS = ("cause", "effect", "sign", "label", "edited_cause", "wrong_effect", "feedback", "group", "topic", "split")
_LAYOUT = Layout(_COLUMNS, (("cause", "effect"),))


def check_pairs(paths: Sequence[Path], settings: IntakeSettings) -> Screened[LabelledPair]:
    screened = screen(paths, lambda path: _read(path, settings), suites.pair_rows(), settings)
    return reconcile(screened, _pair, identity, lambda pair: pair.label, lambda pair: [pair.group, *pair_keys(pair)])


def identity(pair: LabelledPair) -> str:
    return digest(match_key(pair.cause), match_key(pair.effect), pair.sign)


def _read(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, TABLES, settings.max_file_megabytes)
    candidates = []
    for row in read_table(path, _LAYOUT):
        cells = {name: row.text(name) for name in _COLUMNS}
        cells.update(
            sign=values.sign(cells["sign"]),
            # Without a label column every pair is true. With one, an empty cell is a slip.
            label=values.truth(cells["label"] or "empty") if "label" in row.cells else "true",
            feedback=values.truth(cells["feedback"] or "0"),
            split=values.split(cells["split"]),
        )
        repeats = {
            f"{name}_repeats": match_key(cells[name]) == match_key(cells[other])
            for name, other in (("effect", "cause"), ("edited_cause", "cause"), ("wrong_effect", "effect"))
        }
        candidates.append(Candidate(path, row.place, cells | repeats, row.fault))
    return candidates


def _pair(candidate: Candidate) -> LabelledPair:
    row = candidate.values
    group = row["group"] or pair_key(row["cause"], row["effect"])
    return LabelledPair(
        cause=row["cause"],
        effect=row["effect"],
        sign=row["sign"],
        label=row["label"] == "true",
        edited_cause=row["edited_cause"],
        wrong_effect=row["wrong_effect"],
        feedback=row["feedback"] == "true",
        group=group,
        topic=row["topic"],
        split=row["split"] or split_of(group),
        origin=origin_of(candidate.path),
    )
