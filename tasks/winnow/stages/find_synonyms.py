"""Finds the words that could stand in for each loaded word."""

from winnow.files import read_records, write_json
from winnow.learning.backbones import fetch_backbone
from winnow.news.lexicon.words import Entry
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    from winnow.learning.entailment import Judge
    from winnow.news.replacement.readers import BartReader
    from winnow.news.replacement.synonyms import find_synonyms

    plan, lexicon = workspace.settings.replacement, read_records(workspace.build / "lexicon.jsonl", Entry)
    reader = BartReader(fetch_backbone(plan.backbone, workspace.backbones))
    judge = Judge(fetch_backbone(plan.judge, workspace.backbones)) if plan.judge else None
    write_json(workspace.build / "synonyms.json", find_synonyms(lexicon, reader, judge, plan))
