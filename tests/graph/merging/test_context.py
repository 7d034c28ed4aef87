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
        ("西区2号仓地坪返潮", "地坪返潮"),
        ("立筒仓B3结拱", "结拱"),
        ("城东库稻谷发热", "稻谷发热"),
        ("星期五下午3点停电", "停电"),
        ("7月3日8:30投药", "投药"),
        ("前年冬天粮堆结露", "粮堆结露"),
        ("2022年秋粮霉变", "秋粮霉变"),
        ("上月底熏蒸", "熏蒸"),
        ("6—8月高温", "高温"),
        ("3 Aug fumigation", "fumigation"),
        ("8月夜间通风", "夜间通风"),
        ("October mould in Kansas", "mould"),
        ("roof leak 12/9", "roof leak"),
        ("fan failure on Monday morning", "fan failure"),
        ("grain at 32°C in bin 4", "grain at 32°C"),
        ("Grain heating in Silo 7 last week", "Grain heating"),
    ],
)
def test_depot_place_and_date_go_and_the_rest_stays_as_written(wording: str, rest: str) -> None:
    assert without_context(wording) == rest


@pytest.mark.parametrize(
    "wording",
    [
        "彻底清理粮库残粮",
        "开封后大米生虫",
        "日照强烈",
        "大理窃蠹危害",
        "3个月未通风",
        "谷蠹侵入粮库后繁殖",
        "从3号仓迁入",
        "store 12 months",
        "5点取样",
        "小麦移库",
        "仓房CO2浓度上升",
        "磷化铝库房漏雨",
        "mould may spread",
        "a dry August",
        "weight fell by 1/5",
        "2000 weevils found",
        "Colorado potato beetle damage",
    ],
)
def test_words_that_only_look_like_context_stay(wording: str) -> None:
    assert without_context(wording) == wording
