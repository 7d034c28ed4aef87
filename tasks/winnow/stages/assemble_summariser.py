"""Puts the summariser, the detector and the word lists together as one candidate, which is what would serve."""

import shutil

from winnow.files import read_json, read_records, replacing, write_json
from winnow.learning.plan import MANIFEST
from winnow.news.lexicon.words import Entry
from winnow.news.neutraliser import Neutraliser, NeutraliserManifest
from winnow.news.replacement.replacer import SynonymLists
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    build = workspace.build
    manifest = NeutraliserManifest(
        writing=workspace.settings.writing,
        replacement=workspace.settings.replacement,
        synonyms=read_json(build / "synonyms.json", SynonymLists)
        if workspace.settings.summariser.replace_words
        else {},
        names=read_json(build / "stories" / "names.json", list[str]),
        loaded=[entry.word for entry in read_records(build / "lexicon.jsonl", Entry) if entry.side == "pinned"],
    )
    with replacing(build / "summariser" / "candidate") as candidate:
        shutil.copytree(build / "summariser" / "checkpoint", candidate / "bart", copy_function=shutil.copyfile)
        shutil.copytree(build / "detectors" / "detector", candidate / "detector", copy_function=shutil.copyfile)
        write_json(candidate / MANIFEST, manifest)
        if workspace.settings.serving.int8:
            Neutraliser(candidate, workspace.backbones).summariser.try_int8(candidate / "bart")
