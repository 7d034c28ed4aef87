import re
import time

import pytest

from winnow.graph.extraction.screening.edges import trim
from winnow.graph.extraction.screening.prose import why_not_prose
from winnow.graph.extraction.screening.screen import screen
from winnow.graph.extraction.sentences import sentences
from winnow.graph.merging.glossary import load_glossary
from winnow.records import Evidence, Mention

GLOSSARY = load_glossary()


def screened(sentence, cause, effect):
    kept, _ = screen([Evidence("report", sentence, Mention(cause, effect))], GLOSSARY)
    return kept[0].mention if kept else None


@pytest.mark.parametrize(
    ("sentence", "cause", "effect", "prey"),
    [
        ("黄色花蝽是锯谷盗的重要天敌。", "黄色花蝽", "锯谷盗", "锯谷盗"),
        ("黄色花蝽是锯谷盗的天敌之一，很常见。", "黄色花蝽", "锯谷盗的天敌", "锯谷盗"),
        ("金小蜂主要寄生于米象幼虫。", "金小蜂", "米象幼虫", "米象幼虫"),
        ("花椒油对谷蠹有很强的驱避作用。", "花椒油", "谷蠹", "谷蠹"),
        ("Pirate bugs prey on flour beetles.", "Pirate bugs", "flour beetles", "flour beetles"),
    ],
)
def test_an_enemy_suppresses_its_prey(sentence, cause, effect, prey):
    assert screened(sentence, cause, effect) == Mention(cause, prey, "suppresses")


@pytest.mark.parametrize(
    ("sentence", "cause", "effect"),
    [
        ("种植芝麻有利于飞虱的天敌。", "种植芝麻", "飞虱的天敌"),
        ("种植芝麻为飞虱的天敌提供了蜜源。", "种植芝麻", "飞虱的天敌"),
        ("花蝽捕食使锯谷盗数量下降。", "花蝽", "锯谷盗数量下降"),
        ("禾谷镰刀菌是小麦赤霉病的主要病原菌。", "禾谷镰刀菌", "小麦赤霉病"),
        ("蜜源充足促进寄生蜂繁殖。", "蜜源充足", "蜂繁殖"),
    ],
)
def test_other_claims_about_enemies_keep_their_sign(sentence, cause, effect):
    assert screened(sentence, cause, effect) == Mention(cause, effect)


@pytest.mark.parametrize(
    ("sentence", "cause", "kind"),
    [
        ("粮堆发热，起初怀疑是虫害，经查并非如此，而是漏雨所致。", "虫害", "contrary"),
        ("粮堆发热，起初怀疑是虫害，经查并非如此，而是漏雨所致。", "漏雨", "stated"),
        ("粮堆发热，原以为是虫害其实是漏雨，并非小事。", "漏雨", "stated"),
        ("粮堆发热并非由虫害引起。", "虫害", "contrary"),
        ("粮堆发热，怀疑是虫害，筛检果然如此，并非漏雨。", "虫害", "stated"),
        ("粮堆发热，初步判断是仓顶漏雨，与通风无关。", "仓顶漏雨", "stated"),
        ("粮堆发热，初步判断是仓顶漏雨，经查与漏雨无关。", "仓顶漏雨", "contrary"),
        ("粮堆发热，怀疑是虫害，也不排除漏雨。", "虫害", "stated"),
    ],
)
def test_a_cause_that_was_ruled_out_is_contrary_evidence(sentence, cause, kind):
    assert screened(sentence, cause, "粮堆发热").kind == kind


@pytest.mark.parametrize(
    ("sentence", "span", "effect"),
    [
        ("高温导致玉米象的暴发。", "暴发", "玉米象的暴发"),
        ("因为高温，谷蠹幼虫大量死亡。", "大量死亡", "谷蠹幼虫大量死亡"),
        ("谷蠹遇高温暴发。", "暴发", None),
        ("高温导致其暴发。", "其暴发", None),
    ],
)
def test_a_vague_span_takes_the_subject_beside_it_or_makes_no_link(sentence, span, effect):
    assert screened(sentence, "高温", span) == (effect and Mention("高温", effect))


@pytest.mark.parametrize(
    ("span", "trimmed"),
    [
        ("3)仓顶漏雨[12-13]", "仓顶漏雨"),
        ("了粮温上升将会", "粮温上升"),
        ("对仓壁的侧压力增大", "对仓壁的侧压力增大"),
        ("粮温异常", "粮温异常"),
        ("14.5%的水分", "14.5%的水分"),
        ("of damp grain could", "damp grain"),
    ],
)
def test_a_span_loses_marks_and_connectives_but_no_part_of_a_word(span, trimmed):
    assert trim(span) == trimmed


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("12 Li A B,Wang C,et al.Heat kills weevils.", "reference"),
        ("低温抑制谷蠹繁殖[J].某学报", "reference"),
        ("Heat kills weevils. Pests, 2011, 10:15-20", "reference"),
        ("|处理|成虫死亡率|25 ℃|", "garbled"),
        ("| Bin | Dead adults | 12 |", "garbled"),
        ("2.1 低温对谷蠹繁殖的影响", "title"),
        ("Effects of cold on weevils", "title"),
        ("低温 12.1 13.4 15.0 9.8 7.7 谷蠹死亡", "garbled"),
        ("Dampnessofthegrain raised thenumberofweevils.", "garbled"),
        ("低温对谷蠹繁殖有明显的影响。", None),
        ("图2表明低温抑制谷蠹繁殖。", None),
        ("Smith et al. found that heat kills weevils.", None),
        ("Organophosphorothioates lower the thermotolerance of weevils.", None),
        ("低温抑制谷蠹(Rhyzoperthadominica)繁殖(F=3.2，P<0.05)。", None),
    ],
)
def test_references_titles_and_debris_are_told_from_prose(sentence, reason):
    assert why_not_prose(sentence) == reason


@pytest.mark.parametrize(
    "line",
    [
        "1. On 3 July 2024, 10:00, a roof leak caused mould in bin 4.",
        "On 3 July 2024, 10:00-12:00, a roof leak caused mould in bin 4.",
        "2. On July 3, 2024, 9:30-11 am, a roof leak caused mould in bin 4.",
        "3. A roof leak caused mould on 03/07/2024, 14:45.",
        "4. In 2024, 12 (30%) of the bins leaked, which caused mould.",
        "5 03/07/2024，10：30，仓顶漏雨引起霉变。",
        "河南|郑州|高温导致谷蠹暴发。",
        "2024-07-03｜郑州｜高温导致谷蠹暴发｜已上报",
        "Kansas | bin 4 | A roof leak caused mould",
    ],
)
def test_a_line_of_a_log_is_prose(line):
    assert sentences(line)[-1] == re.sub(r"^\d\. ", "", line)
    assert why_not_prose(line) is None


@pytest.mark.parametrize(
    "tail", ["2011, 24(1): 7", "2011, 10:15-20", "2011，24（增刊）：7", "2011, 6: e123", "2011, 24(1)."]
)
def test_a_numbered_reference_is_not_a_sentence(tail):
    assert sentences(f"4 Heat kills weevils. Pests, {tail}") == []


def test_a_long_run_of_marks_is_cut_quickly():
    start = time.process_time()
    assert sentences("Rain caused mould. Why" + "?!" * 50_000)[0] == "Rain caused mould."
    assert time.process_time() - start < 2


def test_what_a_broken_font_leaves_is_cut_out_of_a_sentence():
    text = "粮面结露\ue7fb┇┉\ue7ff温差过大引起结露。低温储粮　犾狅狑狋犲犿狆\n剂量为5 \uf06dg时成虫死亡"
    assert sentences(text) == ["粮面结露", "温差过大引起结露。", "低温储粮", "剂量为5 \uf06dg时成虫死亡"]


def test_what_is_left_out_is_counted_by_reason():
    rows = [
        ("低温抑制霉变。", "低温", "霉变"),
        ("该方法可减少霉变。", "该方法", "霉变"),
        ("低温抑制霉变(F=3.2)。", "低温", "霉变(F=3.2)"),
        ("低温对霉变的影响", "低温", "霉变"),
    ]
    evidence = [Evidence("report", sentence, Mention(cause, effect)) for sentence, cause, effect in rows]
    assert screen(evidence, GLOSSARY) == (evidence[:1], {"vague": 1, "garbled": 1, "title": 1})
