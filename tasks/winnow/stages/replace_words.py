"""Prepares the training stories: infers missing stances, and replaces the loaded words of left and right articles."""

from dataclasses import replace
from functools import partial

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import read_json, read_records, write_json, write_records
from winnow.intake.news import story_key
from winnow.news.records import Story
from winnow.news.replacement.replacer import Replacer, SynonymLists
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    from winnow.news.detector.stored import Detector

    plan, summariser = workspace.settings.replacement, workspace.settings.summariser
    stories = read_records(workspace.build / "stories" / "train.jsonl", Story)
    # The user's own come first. The rest are chosen by hash, so that a few more leave the choice nearly as it was.
    stories = sorted(stories, key=lambda story: (story.origin != "user", story_key(story)))[: summariser.max_stories]
    detector = Detector.load(workspace.build / "detectors" / "detector", workspace.backbones)
    synonyms = read_json(workspace.build / "synonyms.json", SynonymLists) if summariser.replace_words else {}
    replacer = Replacer(synonyms, plan, workspace.backbones)
    cache: Cache[str] = Cache(workspace.cache, f"words {plan} {code_version('news.replacement.replacer')}", str)
    edits = replacer.edit(
        [article for story in stories for article in story.articles],
        [stance for story in stories for stance in detector.stances(story.articles)],
        partial(cache.map, compute=replacer.choose),
    )
    in_turn = iter(edits)
    edited = (replace(story, articles=tuple(next(in_turn).article for _ in story.articles)) for story in stories)
    write_records(workspace.build / "edited_stories.jsonl", edited)
    changes = sum(len(edit.in_title) + len(edit.in_text) for edit in edits)
    write_json(workspace.metrics / "replacement.json", {"articles": len(edits), "replacements": changes})
