import math

from winnow.news.lexicon.counting import add_counts, count_words
from winnow.news.lexicon.plan import LexiconPlan
from winnow.news.lexicon.words import build_lexicon, pmi
from winnow.news.outlets import Masker, outlet_key, outlet_names
from winnow.news.records import Article

OWN_WORDS = {"left": "cruel", "center": "official", "right": "radical"}


def corpus():
    return [
        Article("", f"The Senate passed the {word} budget {'again and quickly' if (stance, n) == ('left', 0) else ''}.\nSubscribe to our newsletter", stance, f"{stance} paper {n}")
        for stance, word in OWN_WORDS.items()
        for n in range(5)
        for _ in range(6)
    ]  # fmt: skip


def sides(articles, **changes):
    plan = LexiconPlan(**{"min_count": 5, "min_outlets": 3, "starter_pins": False} | changes)
    return {entry.word: entry.side for entry in build_lexicon(count_words(articles), plan)}


def test_pmi_is_eq_8():
    assert pmi(30, 40, 100, 400) == math.log(3)


def test_names_function_words_boilerplate_and_one_outlets_habits_stay_out():
    assert sides(corpus()) == {"cruel": "left", "radical": "right"} | dict.fromkeys(("official", "passed", "budget"), "center")  # fmt: skip
    assert sides(corpus(), min_outlets=1)["quickly"] == "left"


def test_a_word_that_one_outlet_alone_makes_partisan_is_not_loaded():
    everyone = [Article("", "a quiet day", stance, f"{stance} paper {n}") for stance in OWN_WORDS for n in range(5)]
    habit = [Article("", "quiet " * 60, "left", "left paper 0")]
    assert sides(corpus() + everyone + habit)["quiet"] == "center"


def test_counts_of_parts_add_up_to_the_counts_of_the_whole():
    total = {}
    for part in (corpus()[:40], corpus()[40:]):
        add_counts(total, count_words(part))
    assert total == count_words(corpus())


def test_pins_and_bans_cover_every_form_of_a_word():
    plan = LexiconPlan(min_count=5, pin={"axed": ("canceled",)}, ban=("radicals", "slam"))
    entries = {entry.word: entry for entry in build_lexicon(count_words(corpus()), plan)}
    assert entries["axes"].plainer["VBZ"] == ("cancels",)
    assert entries["soared"].plainer == {"VBD": ("rose",), "VBN": ("risen",)}
    assert not {"radical", "slam", "slammed"} & entries.keys()


def test_an_outlet_is_one_outlet_and_is_masked_however_it_is_spelled():
    assert len(set(map(outlet_key, ["Fox News", "Fox Online News", "Fox News (Online)", "Fox News - Opinion"]))) == 1
    mask = Masker(outlet_names(["The Daily Bugle - News", "Reason"]))
    text = "He told the Daily Bugle and CNN his reason.\nDAILY BUGLE"
    assert mask(text) == "He told the Outlet and Outlet his reason. Outlet"
