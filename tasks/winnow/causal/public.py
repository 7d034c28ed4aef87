"""Reads each public data set as labelled pairs. A pair's topic names the benchmark that it belongs to."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from winnow.records import LabelledPair, Split
from winnow.text import digest, match_key

# XCOPA's validation set translates COPA's items 401 to 500, so those validate in both languages.
_LAST_COPA_TRAINING_ITEM = 400
_CEC_HELD_OUT_TOPIC = "火灾"
_VALIDATION_ONE_IN = {"e-care": 70, "delta-causal": 70, "cec": 10}


def _choice(premise: str, right: str, wrong: str, asks_for: str, group: str, topic: str, split: Split) -> LabelledPair:
    if asks_for == "effect":
        return LabelledPair(premise, right, wrong_effect=wrong, group=group, topic=topic, split=split)
    return LabelledPair(right, premise, edited_cause=wrong, group=group, topic=topic, split=split)


def _train_or_validation(name: str, group: str) -> Split:
    return "validation" if int(digest(group), 16) % _VALIDATION_ONE_IN[name] == 0 else "train"


def _copa_items(path: Path, topic: str) -> dict[int, LabelledPair]:
    items = {}
    for item in ElementTree.parse(path).getroot():
        number, answer = int(item.attrib["id"]), int(item.attrib["most-plausible-alternative"])
        premise, right, wrong = (item.findtext(tag, "").strip() for tag in ("p", f"a{answer}", f"a{3 - answer}"))
        items[number] = _choice(premise, right, wrong, item.attrib["asks-for"], premise, topic, "test")
    return items


def _copa(folder: Path) -> Iterator[LabelledPair]:
    yield from _copa_items(folder / "copa-test.xml", "copa").values()
    yield from _copa_items(folder / "BCOPA-CE.xml", "bcopa-ce").values()
    balanced = _copa_items(folder / "balanced-copa-dev-all.xml", "copa")
    for number, pair in balanced.items():
        # Item n + 1000 mirrors item n: a person rewrote its premise so that the other answer is right.
        original = number % 1000
        mirror = balanced[original if number > 1000 else number + 1000]
        split: Split = "train" if original <= _LAST_COPA_TRAINING_ITEM else "validation"
        pair = replace(pair, group=f"copa-{original}", split=split, origin="copa-mirrored" if number > 1000 else "copa")
        if split == "train" and number <= 1000 and pair.wrong_effect and mirror.wrong_effect:
            pair = replace(pair, edited_cause=mirror.cause)
        yield pair


def _json_lines(path: Path) -> list[dict[str, str]]:
    with path.open("rb") as file:
        return [json.loads(line) for line in file]


def _xcopa(folder: Path) -> Iterator[LabelledPair]:
    splits: dict[str, Split] = {"val": "validation", "test": "test"}
    for name, split in splits.items():
        for row in _json_lines(folder / f"{name}.zh.jsonl"):
            right, wrong = row[f"choice{1 + int(row['label'])}"], row[f"choice{2 - int(row['label'])}"]
            yield _choice(row["premise"], right, wrong, row["question"], row["premise"], "xcopa-zh", split)


def _e_care(folder: Path) -> Iterator[LabelledPair]:
    for row in _json_lines(folder / "train.jsonl"):
        right, wrong = row[f"hypothesis{1 + int(row['label'])}"], row[f"hypothesis{2 - int(row['label'])}"]
        group = match_key(right if row["ask-for"] == "cause" else row["premise"])
        yield _choice(
            row["premise"], right, wrong, row["ask-for"], group, "e-care", _train_or_validation("e-care", group)
        )


def _delta(folder: Path) -> Iterator[LabelledPair]:
    for name, supporter in (("shuffled_train", "supporter"), ("shuffled_val_extended", "assumption")):
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                cause, group = row["cause"].strip(), match_key(row["cause"])
                yield LabelledPair(
                    cause=f"{cause} {row[supporter].strip()}",
                    effect=row["long_term_effect"].strip(),
                    edited_cause=f"{cause} {row['defeater'].strip()}",
                    group=group,
                    topic="delta-causal",
                    split="test" if "val" in name else _train_or_validation("delta-causal", group),
                )


def _cec(folder: Path) -> Iterator[LabelledPair]:
    for path in sorted(folder.glob("CEC/*/*.xml")):
        root = ElementTree.parse(path).getroot()
        events = {event.get("eid"): "".join("".join(event.itertext()).split()) for event in root.iter("Event")}
        split = "test" if path.parent.name == _CEC_HELD_OUT_TOPIC else _train_or_validation("cec", path.name)
        for relation in root.iterfind(".//eRelation[@relType='Causal']"):
            cause, effect = (events.get(relation.get(key, ""), "") for key in ("cause_eid", "effect_eid"))
            if cause and effect and cause != effect:
                yield LabelledPair(cause, effect, group=path.name, topic="cec", split=split)


_READERS: dict[str, Callable[[Path], Iterator[LabelledPair]]] = {
    "copa": _copa,
    "xcopa-zh": _xcopa,
    "e-care": _e_care,
    "delta-causal": _delta,
    "cec": _cec,
}


def read_public(folder: Path, names: Sequence[str]) -> list[LabelledPair]:
    """The pairs of those named sets that are present, less any that share a text or a group with a test row."""
    pairs = [
        pair if pair.origin.startswith(name) else replace(pair, origin=name)
        for name in names
        if (folder / name).is_dir()
        for pair in _READERS[name](folder / name)
    ]

    def traces(pair: LabelledPair) -> set[str]:
        return {match_key(pair.cause), match_key(pair.effect), pair.group}

    tested = {trace for pair in pairs if pair.split == "test" for trace in traces(pair)}
    return [pair for pair in pairs if pair.split == "test" or tested.isdisjoint(traces(pair))]
