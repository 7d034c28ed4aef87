import pytest

from winnow.graph.merging.context import without_context


@pytest.mark.parametrize(
    ("wording", "rest"),
    [
        ("河北省某市近日以来连续阴雨", "连续阴雨"),
        ("湖南省长沙市宁乡县某粮库稻谷霉变", "稻谷霉变"),
        ("玉米象在3号仓大量繁殖", "玉米象大量繁殖"),
        ("粮堆发热（河南省，7月）", "粮堆发热"),
        ("3号仓顶漏雨", "仓顶漏雨"),
        ("江蘇省某糧庫穀蠹增至３０頭", "穀蠹增至３０頭"),
        ("Grain heating in Silo 7 last week", "Grain heating"),
    ],
)
def test_depot_place_and_date_go_and_the_rest_stays_as_written(wording: str, rest: str) -> None:
    assert without_context(wording) == rest


@pytest.mark.parametrize(
    "wording",
    [
        "开封后大米生虫",
        "日照强烈",
        "大理窃蠹危害",
        "3个月未通风",
        "谷蠹侵入粮库后繁殖",
        "从3号仓迁入",
        "store 12 months",
    ],
)
def test_words_that_only_look_like_context_stay(wording: str) -> None:
    assert without_context(wording) == wording
