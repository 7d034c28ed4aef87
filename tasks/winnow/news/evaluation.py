"""Measures summaries: overlap with the editor's, polarity, loaded words, and names and numbers from nowhere."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from winnow.news.english import lower_words, sentences
from winnow.news.faithfulness import Sources
from winnow.news.records import Story
from winnow.release.bootstrap import interval
from winnow.release.measurement import Measurement

ROUGE = ("rouge1", "rouge2", "rougeL")


@dataclass(frozen=True)
class Yardsticks:
    """`polarities` comes from the judge, a detector that no summariser was trained against."""

    polarities: Callable[[Sequence[str]], list[float]]
    loaded: Collection[str]
    names: Collection[str]


@dataclass(frozen=True)
class Figure:
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float


@cache
def _rouge_scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(ROUGE, use_stemmer=True)


def rouge(output: str, reference: str) -> dict[str, float]:
    """Eq. 26 to 28: F1, with Porter stemming."""
    return {name: score.fmeasure for name, score in _rouge_scorer().score(reference, output).items()}


def measure_rows(outputs: Sequence[str], stories: Sequence[Story], yardsticks: Yardsticks) -> Measurement:
    """An output's first sentence is taken as its headline, where a capital marks no name."""
    references = [str(story.reference) for story in stories]
    leanings = zip(yardsticks.polarities(outputs), yardsticks.polarities(references), strict=True)
    result = Measurement()
    for number, (output, story, (own, editors)) in enumerate(zip(outputs, stories, leanings, strict=True)):
        overlaps, sources = rouge(output, references[number]), Sources(story.articles, yardsticks.names)
        unsupported = [sources.unsupported(each, title=not at) for at, each in enumerate(sentences(output))]
        values = {
            "rouge": sum(overlaps.values()) / len(overlaps),
            **overlaps,
            "polarity_rmse": (own - editors) ** 2,
            "polarity_mae": abs(own - editors),
            "loaded_words": sum(word in yardsticks.loaded for word in lower_words(output)),
            "unsupported": sum(map(len, unsupported)),
        }
        for name, value in values.items():
            result.count(name, str(number), value)
    return result


def figures(rows: Measurement) -> dict[str, Figure]:
    """Eq. 24 and 25 are the root of the mean squared error of polarity, and the mean absolute one."""
    return {
        name: Figure(
            *(round(value ** (0.5 if name.endswith("rmse") else 1), 4) for value in (_mean(own), *interval(own)))
        )
        for name, own in rows.ratios.items()
    }


def for_the_gate(rows: Measurement) -> Measurement:
    """A gate compares ratios as if more were better, so faults go to it as scalars, to be held under ceilings."""
    faults = {name: figure.value for name, figure in figures(rows).items() if not name.startswith("rouge")}
    return Measurement({name: own for name, own in rows.ratios.items() if name not in faults}, faults)


def _mean(groups: dict[str, tuple[float, float]]) -> float:
    return sum(value for value, _ in groups.values()) / len(groups)
