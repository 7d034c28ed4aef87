"""The records of augmentation."""

from dataclasses import dataclass

from winnow.records import LabelledPair


@dataclass(frozen=True, slots=True)
class Question:
    """A true pair to edit, and the words that retrieval suggests for it."""

    pair: LabelledPair
    hints: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Edit:
    """A new cause for a pair. `dropped` names the reason, if it cannot be used."""

    pair: LabelledPair
    cause: str
    dropped: str = ""


@dataclass(frozen=True)
class Generation:
    """`failures` counts the requests that gave no edit, by kind."""

    generator: str
    edits: list[Edit]
    failures: dict[str, int]
    requests: int = 0
    tokens: int = 0
