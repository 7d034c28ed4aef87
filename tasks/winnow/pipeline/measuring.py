"""Measures summaries with a workspace's judge and word lists."""

from collections.abc import Sequence

from winnow.files import read_json, read_records
from winnow.news.evaluation import Yardsticks, measure_rows
from winnow.news.lexicon.words import Entry
from winnow.news.records import Story, Summary
from winnow.pipeline.neutralising import CachedNeutraliser
from winnow.release.measurement import Measurement
from winnow.workspace import Workspace


class Examiner:
    def __init__(self, workspace: Workspace) -> None:
        from winnow.news.detector.stored import Detector

        self._build = build = workspace.build
        self._yardsticks = Yardsticks(
            Detector.load(build / "detectors" / "judge", workspace.backbones).polarities,
            {entry.word for entry in read_records(build / "lexicon.jsonl", Entry) if entry.side != "center"},
            frozenset(read_json(build / "stories" / "names.json", list[str])),
        )

    def stories(self, split: str) -> list[Story]:
        return read_records(self._build / "stories" / f"{split}.jsonl", Story)

    def test_stories(self) -> list[Story]:
        """Where there are NeuS's, they alone, so that the figures compare with the published systems'."""
        stories = self.stories("test")
        return [story for story in stories if story.origin == "neus"] or stories

    def measure(self, system: CachedNeutraliser, stories: Sequence[Story]) -> Measurement:
        results = system.neutralize([story.articles for story in stories])
        return measure_rows([str(Summary(each.title, each.summary)) for each in results], stories, self._yardsticks)

    def published(self) -> dict[str, Measurement]:
        """The published systems, on NeuS's test stories."""
        stories = self.test_stories()
        outputs = read_json(self._build / "stories" / "published.json", dict[str, list[str]])
        return {name: measure_rows(own, stories, self._yardsticks) for name, own in outputs.items()}
