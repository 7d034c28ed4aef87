"""`add` and the lexicon's stages in a new workspace, beside tagging every article with spaCy and counting.

`--scale 61.4` gives the paper's 736,000 articles. The peer is timed on a sample, and scaled up.
"""

import json
import tempfile
from collections import Counter
from dataclasses import asdict
from itertools import cycle, islice
from pathlib import Path

import winnow
from bench.timing import Timing, command, show, timed
from winnow.news.corpus import read_parts
from winnow.news.lexicon.counting import CONTENT
from winnow.news.records import Article

_ARTICLES_IN_A_FILE = 4000
_PEERS_SAMPLE = 100
_STAGES = ("--stage", "prepare", "--stage", "validate_stances", "--stage", "build_lexicon")


def run(project: winnow.Project, scale: float) -> None:
    parts = read_parts(project.workspace.build / "stances")
    sample = [article for part in parts for _, article in islice(part.articles(), _PEERS_SAMPLE // len(parts))]
    ours = {}
    for size in (round(1200 * scale), round(12_000 * scale)):
        with tempfile.TemporaryDirectory() as folder:
            workspace = winnow.init(Path(folder, "workspace"), empty=True).workspace
            articles = (article for part in cycle(parts) for _, article in part.articles())
            numbered = (asdict(each) | {"text": f"{each.text} {at}"} for at, each in enumerate(islice(articles, size)))
            for number in range(0, size, _ARTICLES_IN_A_FILE):
                lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in islice(numbered, _ARTICLES_IN_A_FILE))
                (workspace.data / "stances" / f"{number}.jsonl").write_text("".join(lines), encoding="utf-8")
            ours[size] = timed(lambda root=workspace.root: command(root, "run", *_STAGES))
    each = _tagging(sample).seconds / len(sample)
    for size, timing in ours.items():
        show("Check articles and build the lexicon", "command", size, timing, "spaCy, one core", Timing(each * size, 0))


def _tagging(articles: list[Article]) -> Timing:
    import spacy

    tagger = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
    texts = [article.text for article in articles]
    return timed(lambda: Counter(word.lower_ for text in tagger.pipe(texts) for word in text if word.pos_ in CONTENT))
