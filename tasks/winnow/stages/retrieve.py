"""Finds hint words for each pair that is to be edited."""

from collections.abc import Sequence

from winnow.causal.augmentation import rules, search
from winnow.causal.augmentation.edits import Question
from winnow.files import read_records, write_records
from winnow.learning.backbones import fetch_backbone
from winnow.records import OWN_ORIGINS, LabelledPair
from winnow.workspace import Workspace

_MOST_PAIRS_AS_PASSAGES = 5000


def run(workspace: Workspace) -> None:
    pairs = read_records(workspace.build / "training" / "to_edit.jsonl", LabelledPair)
    questions = map(Question, pairs, _hints(workspace, pairs) if pairs else [])
    write_records(workspace.build / "augmentation" / "questions.jsonl", questions)


def _hints(workspace: Workspace, pairs: Sequence[LabelledPair]) -> list[tuple[str, ...]]:
    settings, plan = workspace.settings.retrieval, workspace.settings.retriever
    if settings.method == "keywords":
        return [rules.antonyms(pair.cause) for pair in pairs]
    # The training pairs' own causes make a corpus even where no document was added.
    train = read_records(workspace.build / "training" / "train.jsonl", LabelledPair)
    train = sorted(train, key=lambda pair: pair.origin not in OWN_ORIGINS)[:_MOST_PAIRS_AS_PASSAGES]
    causes = {text for pair in train for text in (pair.cause, pair.edited_cause) if text}
    passages = sorted(causes | set(read_records(workspace.build / "passages.jsonl", str)))
    if settings.method == "tfidf":
        found = search.tfidf_search(pairs, passages, settings.passages)
    elif settings.method == "dense" and any((workspace.build / "retriever").glob("*.safetensors")):
        from winnow.causal.augmentation.retriever import Retriever
        from winnow.learning.weights import load_weights

        retriever = Retriever(fetch_backbone(plan.backbone, workspace.backbones), plan).eval()
        load_weights(retriever, workspace.build / "retriever")
        found = search.dense_search(retriever, pairs, passages, settings.passages)
    else:
        return [()] * len(pairs)
    return [search.hint_words(pair, own, settings.hints) for pair, own in zip(pairs, found, strict=True)]
