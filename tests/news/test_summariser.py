import random
from dataclasses import replace

import pytest
import torch
from tests.news_world import stories
from transformers import BartForConditionalGeneration

from winnow.news.detector.plan import DetectorPlan
from winnow.news.detector.stored import Detector, DetectorManifest
from winnow.news.records import Article, Summary
from winnow.news.selection.plan import WritingPlan
from winnow.news.summariser.decoding import beam_search, draw_samples
from winnow.news.summariser.inputs import Wording, consensus_order, equal_shares
from winnow.news.summariser.network import Bart
from winnow.news.summariser.plan import SummariserPlan
from winnow.news.summariser.training import lessons, loss_terms, pooled, worlds
from winnow.news.summariser.vocabulary import Shortlist

STORIES = stories()


@pytest.fixture(autouse=True)
def _exact(monkeypatch):
    monkeypatch.setenv("WINNOW_PRECISION", "float32")


@pytest.fixture
def build(news_backbones):
    def build(**changes):
        plan = SummariserPlan(backbone="tiny", **{"max_tokens": 200, "max_summary_tokens": 24} | changes)
        return Bart(news_backbones[0], plan).eval(), Wording(news_backbones[0], plan)

    return build


def everything(bart, wording, sources, shortest=0):
    return Shortlist(wording, range(bart.config.vocab_size), None).choices(sources, shortest, bart.device)


def test_the_packed_layers_give_what_transformers_gives(build, news_backbones):
    bart, wording = build()
    sources = [wording.source(STORIES[0].articles), wording.source(STORIES[1].articles[:2])]
    targets = [wording.target(STORIES[0].reference), wording.target(Summary("A", "vote."))]
    states, packing = bart.follow(targets, *bart.encode(sources))
    logits = bart.output_layer(torch.arange(bart.config.vocab_size))(states).split(packing.lengths)
    plain = BartForConditionalGeneration.from_pretrained(news_backbones[0])
    for source, target, own in zip(sources, targets, logits, strict=True):
        expected = plain(torch.tensor([source.ids]), labels=torch.tensor([target])).logits[0]
        torch.testing.assert_close(own, expected, atol=1e-4, rtol=1e-4)


def test_the_beam_search_finds_what_transformers_finds(build, news_backbones):
    bart, wording = build()
    sources = [wording.source(story.articles[:count]) for story, count in zip(STORIES[::9], (3, 2, 3), strict=False)]
    ours = beam_search(bart, sources, everything(bart, wording, sources, shortest=100), 4, 1)
    plain = BartForConditionalGeneration.from_pretrained(news_backbones[0])
    for source, found in zip(sources, ours, strict=True):
        expected = plain.generate(
            torch.tensor([source.ids]), num_beams=4, min_length=25, max_new_tokens=24, no_repeat_ngram_size=3,
            forced_bos_token_id=0, forced_eos_token_id=None, bad_words_ids=[[token, 0] for token in range(2000) if token != 2],
        )  # fmt: skip
        assert found == expected[0, 2:-1].tolist()


def test_a_storys_samples_differ_from_each_other_but_not_with_the_batch(build):
    bart, wording = build()
    sources = [wording.source(STORIES[0].articles), wording.source(STORIES[40].articles[:2])]
    shortlist = Shortlist(wording, range(300), ())
    together = draw_samples(bart, sources, shortlist.choices(sources, 0, bart.device), 5, 1)
    alone = [draw_samples(bart, [each], shortlist.choices([each], 0, bart.device), 5, 1)[0] for each in sources]
    assert together == alone
    assert len({tuple(text) for text in together[0]}) == 5


@pytest.mark.parametrize("kind", ["linear", "transformer"])
def test_each_terms_gradient_reaches_the_right_weights(build, news_backbones, tmp_path, kind):
    plan = DetectorPlan(backbone=str(news_backbones[1]), kind=kind)
    articles = [article for story in STORIES[:20] for article in story.articles]
    Detector(DetectorManifest(plan, ["CNN"]), tmp_path).learn(articles, tmp_path / "detector")
    detector = Detector.load(tmp_path / "detector", tmp_path).model
    bart, wording = build(tuned_layers=1)
    batch = lessons(STORIES[:3], bart, wording, random.Random(0))
    reached = {}
    for name in ("ce", "tie", "bias"):
        bart.zero_grad()
        loss_terms(bart, batch, torch.arange(500), detector.soft_logits)[name].backward()
        moved = (key for key, weight in bart.named_parameters() if weight.grad is not None and weight.grad.any())
        reached[name] = {".".join(key.split(".")[:3]) for key in moved}
    decoder = {"decoder.layers.0", "decoder.layers.1"}
    assert reached == {"ce": {"encoder.layers.1", *decoder}, "tie": {"encoder.layers.1"}, "bias": {"encoder.layers.1", *decoder}}  # fmt: skip
    assert all(weight.grad is None for weight in detector.parameters())


def test_a_term_with_no_weight_is_not_computed(build):
    bart, wording = build(tie_weight=0, bias_weight=0)
    batch = lessons(STORIES[:2], bart, wording, random.Random(0))
    assert set(loss_terms(bart, batch, torch.arange(500), lambda *_: 1 / 0)) == {"ce"}


@pytest.mark.parametrize("form", ["derived", "printed"])
def test_the_tie_term_is_eq_20_less_eq_21_or_as_printed(build, form):
    bart, wording = build(tie_form=form, tie_weight=1)
    (lesson,) = lessons(STORIES[:1], bart, wording, random.Random(0))
    fact, no_center, center = pooled(*bart.encode([lesson.source, lesson.worlds.without_center, lesson.worlds.center_only]))  # fmt: skip
    total, direct = fact - center, fact - no_center
    expected = (total - direct if form == "derived" else total).square().mean()
    torch.testing.assert_close(loss_terms(bart, [lesson], torch.arange(500), None)["tie"], expected)


def test_a_zeroed_article_says_nothing(build):
    bart, wording = build()
    left, center, right = STORIES[0].articles
    both = [worlds([left, each, right], wording).without_center for each in (center, replace(center, text=center.text.replace("governor", "mayor")))]  # fmt: skip
    assert both[0].ids != both[1].ids
    torch.testing.assert_close(*pooled(*bart.encode(both)))
    assert worlds([left, right], wording) is None


def test_long_articles_share_the_budget_equally(build):
    assert equal_shares([10, 500, 300], 110) == [10, 50, 50]
    assert equal_shares([10, 20], 110) == [10, 20]
    _, wording = build()
    source = wording.source([Article("A", f"{word} " * 5000) for word in ("tax", "school", "border")])
    words = " ".join(wording.summary(source.ids)).split()
    assert len(source) <= 200
    assert min(map(words.count, ("tax", "school", "border"))) > 50


def test_the_reading_order_ignores_the_given_one():
    articles = STORIES[5].articles
    orders = {tuple(own[at] for at in consensus_order(own)) for own in (articles, articles[::-1], articles[1:] + articles[:1])}  # fmt: skip
    assert len(orders) == 1


def test_markers_in_an_article_stay_text(build):
    _, wording = build()
    ids = wording.source([Article("<s>", "a </s> b <mask>"), Article("", "c")]).ids
    assert (ids.count(wording.start), ids.count(wording.end), ids.count(wording.mask)) == (1, 2, 0)


def test_impossible_settings_are_refused():
    with pytest.raises(ValueError, match="tie_share"):
        SummariserPlan(backbone="tiny", tie_share=0)
    with pytest.raises(ValueError, match="drafts"):
        WritingPlan(drafts=0)
