import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winnow.graph.extraction.evaluation import Tally, tally
from winnow.graph.extraction.sentences import sentences
from winnow.graph.extraction.spans import Span, span_text
from winnow.records import Mention

MESSY = st.text("粮仓湿度上升导致玉米象大量繁殖抑制低温，。；！\n .aA1（）😀\u3000", max_size=300)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("仓顶漏雨。粮面受潮！已经上报", ["仓顶漏雨。", "粮面受潮！", "已经上报"]),
        ("水分升至14.5%导致霉变.粮温随之上升", ["水分升至14.5%导致霉变.", "粮温随之上升"]),
        (
            "S. Zeamais bred fast, e.g. Bin 2. Losses were large.",
            ["S. Zeamais bred fast, e.g. Bin 2.", "Losses were large."],
        ),
        (
            "[3] 低温抑制谷蠹繁殖[J]. 某学报\n4 Heat kills weevils. Pests, 2011, 24(1): 7\n5 号仓漏雨引起霉变",
            ["5 号仓漏雨引起霉变"],
        ),
        ("12\n附录\n仓顶漏雨", ["仓顶漏雨"]),
    ],
)
def test_text_is_cut_where_sentences_end(text, expected):
    assert sentences(text) == expected


def test_an_endless_sentence_is_cut_at_its_clauses_and_loses_nothing():
    text = "粮仓湿度上升导致玉米象大量繁殖，" * 40
    cut = sentences(text)
    assert "".join(cut) == text
    assert all(len(part) <= 150 and part.endswith("，") for part in cut)


def test_a_span_takes_whole_words_and_closes_its_bracket():
    text = "weevils (adults), x"
    assert span_text(Span(0, 2), text, [(3, 7), (8, 15)]) == "weevils (adults)"


def test_pairs_match_by_overlap_and_one_to_one():
    gold = [Mention("连续阴雨", "湿度上升")]
    found = [Mention("阴雨", "空气湿度上升", "suppresses"), Mention("连续阴雨天", "霉变"), Mention("阴雨", "湿度")]
    assert tally(gold, found[:2]) == Tally(labelled=1, found=2, matched=1, right=0)
    assert tally(gold, found).matched == 1


def test_a_trained_extractor_reads_order_sign_and_denial(trained):
    texts = [
        "谷蠹大量繁殖源于墙边湿度上升。",
        "墙边低温抑制谷蠹大量繁殖。",
        "墙边湿度上升未造成谷蠹大量繁殖。",
        "今日检查墙边和谷蠹。",
        "",
    ]
    assert trained.extract(texts) == [
        [Mention("墙边湿度上升", "谷蠹大量繁殖")],
        [Mention("墙边低温", "谷蠹大量繁殖", "suppresses")],
        [Mention("墙边湿度上升", "谷蠹大量繁殖", kind="contrary")],
        [],
        [],
    ]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(MESSY)
def test_spans_are_substrings_of_any_text(trained, text):
    [mentions] = trained.extract([text])
    assert all(span and span in text for mention in mentions for span in (mention.cause, mention.effect))
