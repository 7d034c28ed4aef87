import pytest
import torch

from winnow.news.lexicon.plan import LexiconPlan
from winnow.news.lexicon.words import Entry, pinned_entries
from winnow.news.records import Article
from winnow.news.replacement.choosing import choose_words, fused_score
from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.replacement.readers import BartReader
from winnow.news.replacement.replacer import Replacer
from winnow.news.replacement.sites import Site, sites
from winnow.news.replacement.synonyms import find_synonyms

PINNED = {word: entry.plainer for word, entry in pinned_entries(LexiconPlan()).items()}
PLAN = ReplacementPlan(backbone="tiny", sentiment="tiny", min_score=0.6)


def offered(text, **options):
    return {site.word: site.candidates[0] for _, site in sites(text, PINNED, **options)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mayor slammed the plan.", {"slammed": "criticized"}),
        ("She blasts the plan.", {"blasts": "criticizes"}),
        ("Prices have soared since May.", {"soared": "risen"}),
        ("They soared in May.", {"soared": "rose"}),
        ("It is a draconian law.", {"draconian": "strict"}),
        ("The governor's regime doesn't care, he vowed.", {"regime": "government", "vowed": "promised"}),
    ],
)
def test_a_replacement_keeps_the_part_of_speech_and_the_inflection(text, expected):
    assert offered(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Two blasts shook the city.",
        "The car slammed into a wall.",
        "Prices soared.",
        "It was a ludicrous idea.",
        "They met Senator Bash at the Grand Slam.",
        'He called it a "massive" failure.',
        "He called it ‘a massive failure’ on air.",
        "“It’s massive, and the excerpt ends here",
        "of a massive failure,” he said.",
        "An anti-regime rally.",
        "They want regime change.",
        'He said: "We will win.\n"This is a disastrous plan," he added.',
        "'The workers' plan is a disastrous one,' he said.",
        "“They call it “reform” but it is a disastrous plan,” he said.",
        "He called it ``a disastrous plan'' and «a massive one».",
        "It was the most massive plan. See #massive or https://example.org/?q=massive.",
    ],
)
def test_names_quotations_fixed_terms_and_doubtful_grammar_are_left_alone(text):
    assert offered(text) == {}


def test_in_a_capitalised_headline_only_inflected_verbs_change():
    assert offered("Mayor Slams Massive Plan", headline=True) == {"Slams": "Criticizes"}
    assert offered("Carl Stokes Dies As Two Blasts Kill 20", headline=True) == {}


def test_center_articles_stay_and_offsets_are_those_of_the_original(tmp_path):
    replacer = Replacer({"pinned": PINNED, "left": {"cruel": {"JJ": ("harsh",)}}}, PLAN, tmp_path)
    text = "😀 He slammed the cruel and massive plan."
    given = [Article("", text, stance) for stance in ("left", "right", "center", None)]
    edits = replacer.edit(given, ["left", "right", "center", "center"], lambda found: [s.candidates[0] for s in found])
    assert edits[0].article.text == "😀 He criticized the harsh and large plan."
    assert [len(edit.in_text) for edit in edits] == [3, 2, 0, 2]
    assert all(text[change.start : change.end] == change.old for edit in edits for change in edit.in_text)


class Scripted:
    """Stands in for both models, so that each factor of eq. 14 is known."""

    def __init__(self, **words):
        self.words = words

    def vectors(self, texts):
        return torch.tensor([[(cosine := self.words[text][0]), (1 - cosine**2) ** 0.5] for text in texts])

    def fits(self, found):
        return [[self.words[word][2] for word in (site.word, *site.candidates)] for site in found]

    def __call__(self, texts):
        return torch.tensor([self.words[text][1] for text in texts])


def test_eq_14_chooses_and_a_word_with_no_good_candidate_stays():
    assert fused_score(torch.tensor(0.9), torch.tensor(-0.5)) == pytest.approx(0.45)
    models = Scripted(bad=(1, 0.1, -2), good=(0.99, 0.9, -2), poor=(0.9, 0.15, -3), odd=(0.98, 0.1, -20))
    found = [Site("", "bad", "", words) for words in (("good", "poor"), ("good",), ("odd", "poor"))]
    assert choose_words(found, models, models, PLAN) == ["poor", "bad", "odd"]
    careful = ReplacementPlan(**vars(PLAN) | {"max_surprise": 4})
    assert choose_words(found, models, models, careful) == ["poor", "bad", "poor"]


def test_near_words_must_agree_in_tag_and_entail_each_other(news_backbones):
    center = ["fair", "unfair", "harsh", "kind", "cruelty", "voted", "billion"]
    lexicon = [Entry("cruel", "left"), Entry("unkind", "right"), *(Entry(word, "center") for word in center)]
    plan = ReplacementPlan(backbone="tiny", sentiment="tiny", candidates=50, min_word_similarity=-1)
    reader = BartReader(news_backbones[0])
    found = find_synonyms(lexicon, reader, None, plan)
    assert set(found["left"]["cruel"]["JJ"]) == {"fair", "unfair", "harsh", "kind"}
    assert "kind" not in found["right"]["unkind"]["JJ"]
    judged = find_synonyms(lexicon, reader, lambda pairs: [float("harsh" in pair) for pair in pairs], plan)
    assert judged["left"] == {"cruel": {"JJ": ("harsh",)}}


def test_a_sites_fits_do_not_depend_on_the_other_sites(news_backbones, monkeypatch):
    monkeypatch.setenv("WINNOW_PRECISION", "float32")
    reader = BartReader(news_backbones[0])
    found = [
        Site("The mayor ", "slammed", " the tax plan.", ("opposed", "criticized")),
        Site("", "Big", ".", ("Large",)),
    ]
    assert reader.fits(found) == [pytest.approx(reader.fits([site])[0], abs=1e-3) for site in found]
