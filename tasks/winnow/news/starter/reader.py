"""Reads the starter stories."""

from dataclasses import replace
from pathlib import Path

from winnow.files import read_records
from winnow.news.records import StanceArticle, Story
from winnow.records import STARTER_ORIGIN


def starter_stories() -> list[Story]:
    stories = read_records(Path(__file__).with_name("stories.jsonl"), Story)
    return [replace(story, origin=STARTER_ORIGIN) for story in stories]


def starter_articles() -> list[StanceArticle]:
    """Those of the training stories. One outlet of each stance is kept for the test."""
    return [
        StanceArticle(article, "test" if article.source.endswith("6") else "train")
        for story in starter_stories()
        if story.split == "train"
        for article in story.articles
    ]
