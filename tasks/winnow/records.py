"""The records that stages hand to each other."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Sign = Literal["promotes", "suppresses"]
EvidenceKind = Literal["stated", "forecast", "contrary"]
Split = Literal["train", "validation", "gate", "test", "ood"]
Category = Literal["development", "loss", "control", "condition"]
# The origin of the model-written data that a new workspace starts with.
STARTER_ORIGIN = "starter"
OWN_ORIGINS = (STARTER_ORIGIN, "user", "correction")
LONGEST_EVENT = 300


class Claim(NamedTuple):
    """What the scorer weighs: that `cause` promotes or suppresses `effect`."""

    cause: str
    effect: str
    sign: Sign = "promotes"


@dataclass(frozen=True, slots=True)
class LabelledPair:
    """A claim known to be true or false. A true one may carry near misses that are false."""

    cause: str
    effect: str
    sign: Sign = "promotes"
    label: bool = True
    edited_cause: str = ""
    wrong_effect: str = ""
    feedback: bool = False
    group: str = ""
    topic: str = ""
    split: Split = "train"
    origin: str = "user"

    @property
    def claim(self) -> Claim:
        return Claim(self.cause, self.effect, self.sign)


@dataclass(frozen=True, slots=True)
class Mention:
    """A claim as one text words it. `cause` and `effect` are substrings of that text."""

    cause: str
    effect: str
    sign: Sign = "promotes"
    kind: EvidenceKind = "stated"

    @property
    def claim(self) -> Claim:
        return Claim(self.cause, self.effect, self.sign)


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    """A sentence with every claim that it makes: the extractor's training data."""

    text: str
    pairs: tuple[Mention, ...] = ()
    split: Split = "train"
    origin: str = "user"


@dataclass(frozen=True, slots=True)
class Report:
    """One row of a table, or one document. `given` holds claims that its row already spelled out."""

    id: str
    text: str
    date: str | None
    region: str | None
    source: str
    files: tuple[str, ...]
    example: bool = False
    given: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """A mention, with the sentence and the report that it stands in."""

    report_id: str
    sentence: str
    mention: Mention


@dataclass(frozen=True, slots=True)
class SetAside:
    """A row that was left out, or a whole file if `place` is empty."""

    file: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.file}{', ' if self.place else ''}{self.place}: {self.reason}"
