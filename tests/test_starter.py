"""The starter data is clean, and gives no label away by its surface."""

import re

import pytest

from winnow.bundled_files import STARTER
from winnow.files import visible_files
from winnow.intake.pairs import check_pairs
from winnow.intake.reports import check_reports
from winnow.intake.sentences import check_sentences
from winnow.text import language, words

CUES = {
    "overlap": lambda cause, effect: len(set(words(cause)) & set(words(effect))),
    "length": lambda cause, effect: len(cause + effect),
    "negation": lambda *texts: len(re.findall(r"[未不无没]|\b(?:no|not|without|never)\b", " ".join(texts))),
    "high": lambda *texts: len(re.findall(r"[高升增]|\b(?:high|ris|increas)", " ".join(texts))),
    "low": lambda *texts: len(re.findall(r"[低降减]|\b(?:low|fall|drop|decreas)", " ".join(texts))),
}


@pytest.fixture(scope="module")
def pairs(settings):
    return check_pairs(visible_files(STARTER / "pairs"), settings.intake)


def test_nothing_is_set_aside_or_repeated(pairs, settings):
    sentences = check_sentences(visible_files(STARTER / "sentences"), settings.intake)
    reports = check_reports(visible_files(STARTER / "examples"), settings.intake)
    assert [(each.set_aside, each.duplicates) for each in (pairs, sentences, reports)] == [([], 0)] * 3


def test_pairs_are_many_mostly_chinese_and_of_both_signs(pairs):
    rows = pairs.kept
    assert len(rows) >= 1000
    assert 0.65 < sum(language(row.cause) == "zh" for row in rows) / len(rows) < 0.75
    assert sum(row.sign == "suppresses" for row in rows) > 100
    assert all(row.edited_cause and row.wrong_effect for row in rows)


@pytest.mark.parametrize("split", ["train", "ood"])
@pytest.mark.parametrize("cue", CUES)
def test_no_surface_cue_tells_a_true_pair_from_its_near_misses(pairs, cue, split):
    count, rows = CUES[cue], [row for row in pairs.kept if row.split == split]
    for false in (lambda row: count(row.edited_cause, row.effect), lambda row: count(row.cause, row.wrong_effect)):
        leads = [count(row.cause, row.effect) - false(row) for row in rows]
        assert sum((lead > 0) + (lead == 0) / 2 for lead in leads) / len(leads) == pytest.approx(0.5, abs=0.07)


def test_training_never_sees_the_pests_and_topics_of_the_out_of_distribution_set(pairs):
    reserved = re.compile(
        r"鼠|麻雀|烟草甲|药材甲|蛛甲|露尾甲|郭公虫|咖啡豆象|辐照|微波|射频|臭氧|\b(rats?|mice|ozone|irradiat\w+)\b"
    )
    train, ood = ([row for row in pairs.kept if row.split == split] for split in ("train", "ood"))
    assert not {row.topic for row in train} & {row.topic for row in ood}
    assert not [
        row for row in train if reserved.search(f"{row.cause} {row.effect} {row.edited_cause} {row.wrong_effect}")
    ]
