"""Labelled sentences: the extractor's training data, in the form that `winnow extract` prints."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from winnow.files import adapter
from winnow.intake import suites, values
from winnow.intake.raw import JSON_LINES, check_file
from winnow.intake.screening import Candidate, Screened, screen
from winnow.intake.splits import origin_of, reconcile, split_of
from winnow.intake.tables import Layout, read_table
from winnow.records import LabelledSentence, Mention
from winnow.settings import IntakeSettings
from winnow.text import match_key

_LAYOUT = Layout(("text", "pairs", "split"), (("text", "pairs"),))


def check_sentences(paths: Sequence[Path], settings: IntakeSettings) -> Screened[LabelledSentence]:
    screened = screen(paths, lambda path: _read(path, settings), suites.sentence_rows(), settings)
    return reconcile(screened, _sentence, identity, lambda row: frozenset(row.pairs), lambda row: [identity(row)])


def identity(sentence: LabelledSentence) -> str:
    return match_key(sentence.text)


def _read(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, JSON_LINES, settings.max_file_megabytes)
    candidates = []
    for row in read_table(path, _LAYOUT):
        text, fault = row.text("text"), row.fault
        try:
            pairs = adapter(tuple[Mention, ...]).validate_python(row.cells.get("pairs"))
        except ValidationError:
            pairs, fault = (), fault or "its pairs must be a list of objects with a cause, an effect and a valid sign."
        misplaced = any(
            not (pair.cause and pair.effect and pair.cause in text and pair.effect in text) or pair.cause == pair.effect
            for pair in pairs
        )
        cells = {"text": text, "pairs": pairs, "misplaced": misplaced, "split": values.split(row.text("split"))}
        candidates.append(Candidate(path, row.place, cells, fault))
    return candidates


def _sentence(candidate: Candidate) -> LabelledSentence:
    row = candidate.values
    split = row["split"] or split_of(match_key(row["text"]))
    return LabelledSentence(row["text"], row["pairs"], split, origin_of(candidate.path))
