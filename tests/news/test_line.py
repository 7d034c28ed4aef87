import csv
import json
import shutil
from dataclasses import asdict
from itertools import permutations

import pytest
from tests.miniature import command, configure
from tests.news_world import as_json, stories, write_lines

from winnow import Project
from winnow.errors import InputError, NoLiveModelError
from winnow.news.starter.reader import starter_articles

STORY = next(story for story in stories() if story.split == "test")


def metrics(project, name):
    return json.loads((project.workspace.metrics / f"{name}.json").read_bytes())


def test_the_first_run_learns_promotes_and_leaves_the_grain_line_alone(news):
    assert news.registry("summariser").live().version
    assert metrics(news, "summariser")["test"]["rouge"] > 0.7
    assert metrics(news, "detector")["detector_macro_f1"] > 0.4
    assert news.status().graph is None
    with pytest.raises(NoLiveModelError):
        news.score([("a", "b")])


def test_the_judge_and_the_test_share_no_article_and_the_test_no_outlet_with_the_detector(news):
    detector, judge, test = (
        [json.loads(line) for line in (news.workspace.build / "articles" / f"{name}.jsonl").read_bytes().splitlines()]
        for name in ("detector", "judge", "test")
    )
    assert not {row["text"] for row in detector} & {row["text"] for row in judge}
    assert test
    assert not {row["source"] for row in test} & {row["source"] for row in detector + judge}


def test_the_command_prints_a_summary_and_each_changed_word(news, tmp_path):
    row = as_json(STORY)
    file = write_lines(tmp_path / "stories.jsonl", [row, {"articles": row["articles"][::-1]}])
    first, second = map(
        json.loads, command("-C", news.workspace.root, "neutralize", "--file", file).stdout.splitlines()
    )
    assert (first["title"], first["summary"]) == (second["title"], second["summary"]) == STORY.reference
    assert {(each["article"], each["old"], each["new"]) for each in first["replacements"]} == {(0, "blasted", "criticized"), (2, "assailed", "criticized")}  # fmt: skip
    for each in second["replacements"]:
        assert row["articles"][::-1][each["article"]]["text"][each["start"] : each["end"]] == each["old"]


def test_the_order_of_articles_of_unknown_stance_changes_nothing(news):
    articles = [{"title": each.title, "text": each.text} for each in STORY.articles]
    stored = Project(news.workspace.root)
    results = [stored.neutralize([order])[0] for order in permutations(articles)]
    assert len({(each.title, each.summary, frozenset(each.articles)) for each in results}) == 1
    assert {reading.stance for reading in results[0].articles} == {"left", "center", "right"}


@pytest.mark.parametrize(
    "articles",
    [
        [{"title": "", "text": "no capital and no stop"}, {"title": "Only a title", "text": ""}],
        [{"text": "(AP) —"}, {"text": "A."}],
        [{"text": "The mayor slammed the plan. " * 3000}] * 12,
    ],
)
def test_odd_stories_still_get_a_summary(news, articles):
    (result,) = news.neutralize([articles])
    assert result.title
    assert 0 < len(result.summary) < 3000


@pytest.mark.parametrize(
    ("articles", "message"),
    [
        ([{"text": "The mayor spoke."}], "2 to 12 articles"),
        ([{"text": "The mayor spoke."}, {"title": "市长讲话", "text": "市长周一发表讲话。"}], "article 2: it is not in English"),
        ([{"text": "The mayor spoke.", "stance": "up"}] * 2, "left, center or right"),
        ([{"text": 5}] * 2, "must be text"),
        ([{"title": "The mayor spoke."}] * 2, "no text"),
        ([{"text": "The mayor spoke. " * 20_000}] * 2, "limit"),
    ],
)  # fmt: skip
def test_a_bad_story_is_refused_with_its_cause(news, articles, message):
    with pytest.raises(InputError, match=message):
        news.neutralize([articles])


def test_a_rebuild_counts_only_new_articles_and_says_which_words_came_and_went(news, tmp_path):
    project = Project(shutil.copytree(news.workspace.root, tmp_path / "copy"))
    rows = [
        asdict(row.article) | {"text": f"{row.article.text} It {n}."} for n in range(2) for row in starter_articles()
    ]

    def rebuild(name, added):
        with (tmp_path / name).open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([["Headline", "Content", "Bias", "Outlet"], *(row.values() for row in added)])
        assert project.add([tmp_path / name], "stances")[0].outcome == "added"
        assert not project.run(stages=["prepare", "validate_stances", "build_lexicon"]).failures
        return metrics(project, "lexicon")["articles_counted"]

    assert rebuild("first.csv", rows) == len(rows)
    new = [
        {"title": "", "text": f"The dreary tax of {n}.", "stance": "Right", "source": f"Paper {n}"} for n in range(9)
    ]
    configure(project, lexicon={"ban": ["slam"]})
    assert rebuild("second.csv", rows[:50] + new) == len(new)
    changes = (project.workspace.metrics / "lexicon_changes.csv").read_text().splitlines()
    assert {"came,right,dreary", "went,pinned,slammed"} <= set(changes)


def test_bad_rows_of_a_stories_file_are_set_aside_by_name(news, tmp_path):
    project = Project(shutil.copytree(news.workspace.root, tmp_path / "copy", ignore=shutil.ignore_patterns("models")))
    rows = [as_json(story) for story in stories()[:12]]
    rows[1]["summary"], rows[2]["articles"] = "参议院通过了法案。", []
    (added,) = project.add([write_lines(tmp_path / "mine.jsonl", rows)], "stories")
    assert [(entry.place, entry.reason[:20]) for entry in added.set_aside] == [("row 2", "it is not in English"), ("row 3", "a story needs a list")]  # fmt: skip


def test_no_stage_reaches_for_the_network(news):
    assert not news.workspace.root.with_name("network.log").exists()
