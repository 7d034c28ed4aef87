"""Checks the stories and splits them. The starter stories fill any split that has fewer of its own."""

from typing import get_args

from winnow.files import visible_files, write_json, write_records
from winnow.intake.news import check_stories, story_key
from winnow.news.faithfulness import learn_names
from winnow.news.public import published_outputs, read_neus
from winnow.news.starter.reader import starter_stories
from winnow.pipeline.validation import record_screening
from winnow.records import Split
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    screened = check_stories(visible_files(workspace.data / "stories"), workspace.settings.intake)
    neus, folder = workspace.data / "public" / "neus", workspace.build / "stories"
    public = read_neus(neus) if neus.is_dir() else []
    # A story of the user's that NeuS also has keeps NeuS's split. Sorting keeps file names from causing retraining.
    taken = set(map(story_key, public))
    real = public + sorted((story for story in screened.kept if story_key(story) not in taken), key=story_key)
    splits, starter = {}, starter_stories()
    for split in get_args(Split):
        own, written = ([story for story in stories if story.split == split] for stories in (real, starter))
        splits[split] = own + written if len(own) < len(written) else own
        write_records(folder / f"{split}.jsonl", splits[split])
    texts = (text for story in splits["train"] for text in (story.reference.text, *(a.text for a in story.articles)))
    write_json(folder / "names.json", learn_names(texts))
    write_json(folder / "published.json", published_outputs(neus))
    record_screening(workspace, "stories", screened, **{split: len(own) for split, own in splits.items()})
