"""The editor for users with no LLM: it swaps an antonym, a quantity or an agent, or adds or removes a negation."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from winnow.causal.augmentation.edits import Edit, Generation, Question
from winnow.causal.augmentation.vocabulary import word_sets
from winnow.text import digest, language
from winnow.word_lists import any_of

_AMOUNT = re.compile(r"(?<![\d.])(\d+(?:\.\d+)?) ?(%|℃|°C|度|天|小时|个月|ppm|days?|hours?|weeks?|months?)")
_MOISTURE = re.compile("水分|含水|moisture")
_NEGATION = re.compile(r"没有|(?<!粉)未经?|不(?![足良均严同断仅过少])|\b(?:not|no|never) |(?<!\bca)(?<!\bwo)n't\b")
_VERB = re.compile(
    r"(?<![不未])(?:及时|按时|定期)?(?:进行|使用|采用|开启|关闭|安装|释放|投放|喷洒|清理|清扫|更换|出现|发生|达到|进入)"
    r"|\b(?:is|are|was|were)\b(?! not)"
)


@cache
def _swaps(name: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    swaps: dict[str, list[str]] = {}
    for words in word_sets(name):
        for word in words[:1] if name == "agents" else words:
            swaps.setdefault(word, []).extend(other for other in words if other != word)
    return re.compile(any_of(swaps, whole=True), re.IGNORECASE | re.ASCII), swaps


def _splice(text: str, found: re.Match[str], new: str) -> str:
    return text[: found.start()] + (new.capitalize() if found[0].istitle() else new) + text[found.end() :]


def _swapped(text: str, name: str) -> Iterator[tuple[str, str]]:
    pattern, swaps = _swaps(name)
    for found in pattern.finditer(text):
        yield from ((_splice(text, found, new), new) for new in swaps[found[0].lower()])


def _other_amounts(text: str) -> Iterator[tuple[str, str]]:
    """Each amount, moved across the threshold that matters in a grain store."""
    for found in _AMOUNT.finditer(text):
        value, unit = float(found[1]), found[2]
        if unit in ("℃", "°C", "度"):
            other = 10.0 if value > 20 else 30.0
        elif unit == "%" and _MOISTURE.search(text):
            other = 11.0 if value > 14 else 18.0
        else:
            other = max(round(value / 10), 1) if value >= 5 else value * 15
        yield text[: found.start(1)] + f"{other:g}" + text[found.end(1) :], f"{other:g}"


def _negated(text: str) -> Iterator[tuple[str, str]]:
    if found := _NEGATION.search(text):
        yield _splice(text, found, ""), ""
    elif found := _VERB.search(text):
        yield _splice(text, found, f"未{found[0]}" if language(text) == "zh" else f"{found[0]} not"), "not"


def flip(cause: str, hints: Sequence[str]) -> str | None:
    """The edit whose new word is the earliest hint. With none hinted, the kinds of edit take turns."""
    edits = [*_swapped(cause, "opposites"), *_other_amounts(cause), *_swapped(cause, "agents"), *_negated(cause)]
    ranked = [(hints.index(new) if new in hints else len(hints), digest(text), text) for text, new in edits]
    return min(ranked)[2] if ranked else None


def antonyms(cause: str) -> tuple[str, ...]:
    """The hints of the paper's baseline CA, which matches keywords and retrieves nothing."""
    return tuple(dict.fromkeys(new for _, new in _swapped(cause, "opposites")))


def paraphrases(cause: str) -> list[str]:
    return [text for text, _ in _swapped(cause, "synonyms")]


def edit(questions: Sequence[Question], *, flips: bool) -> Generation:
    causes = (flip(q.pair.cause, q.hints) if flips else min(paraphrases(q.pair.cause), default=None) for q in questions)
    edits = [Edit(question.pair, cause) for question, cause in zip(questions, causes, strict=True) if cause]
    return Generation("rules", edits, {"no_rule_applies": len(questions) - len(edits)})
