import os
import subprocess
import sys

import pytest

from winnow.graph.merging.glossary import Glossary, load_glossary
from winnow.graph.merging.keys import event_key

SAME = {
    "depot and date": ("2024年7月3日郑州直属库12号仓粮堆发热", "粮堆发热"),
    "pest alias": ("印度谷蛾大量繁殖", "印度谷螟大量繁殖"),
    "latin name with its author": ("Sitophilus oryzae (L.)大量繁殖", "米象大量繁殖"),
    "traditional": ("穀蠹數量減少", "谷蠹数量减少"),
    "full width": ("ＰＨ３浓度３００ｐｐｍ", "磷化氢浓度300 mL/m³"),
    "synonym": ("粮堆温度明显上升", "粮温升高"),
    "a named method": ("采用环流熏蒸方式", "环流熏蒸"),
    "duration as stress": ("粮温长期偏高", "粮温偏高"),
    "where worse is less": ("品质变差", "品质下降"),
    "word order": ("降低粮温", "粮温下降"),
    "spelt number": ("含水率百分之十四点五", "水分14.50%"),
    "english endings": ("rising grain temperatures", "grain temperature rises"),
    "two languages": ("lesser grain borers multiply", "谷蠹大量繁殖"),
}
DIFFERENT = {
    "opposite": ("虫口密度上升", "虫口密度下降"),
    "a turn for the better": ("虫情好转", "虫情加重"),
    "a turn for the worse": ("虫情变差", "虫情得到控制"),
    "enough and too much": ("通风良好", "通风过度"),
    "what is done to a depot": ("关闭粮库门窗", "打开粮库门窗"),
    "corners": ("3号仓东北角结露", "3号仓西南角结露"),
    "negation": ("小麦霉变", "小麦未霉变"),
    "what is negated": ("未熏蒸就入库", "熏蒸后未入库"),
    "pest within a pest's name": ("米象繁殖", "玉米象繁殖"),
    "group and species": ("书虱繁殖", "嗜卷书虱繁殖"),
    "grain": ("小麦发热", "玉米发热"),
    "treatment": ("磷化氢熏蒸", "硫酰氟熏蒸"),
    "order of treatments": ("熏蒸后通风", "通风后熏蒸"),
    "temperature": ("粮温25℃", "粮温35℃"),
    "below zero": ("粮温-5℃", "粮温5℃"),
    "by and to": ("粮温下降5℃", "粮温降至5℃"),
    "unit": ("密闭21天", "密闭21小时"),
    "whose temperature": ("粮温升高", "仓温升高"),
    "which way round": ("粮温高于仓温", "仓温高于粮温"),
    "who infests whom": ("新粮感染陈粮", "陈粮感染新粮"),
    "paired directions": ("温度升高湿度降低", "温度降低湿度升高"),
    "a loss and less of it": ("重量损失", "重量损失减少"),
    "a regime and the choice of regime": ("长期灌溉", "灌溉方式"),
    "a practice and the choice of it": ("通风", "通风方式"),
    "a practice and its long use": ("密闭", "长期密闭"),
    "too little and none": ("非充分灌溉", "未灌溉"),
    "a pest and its behaviour": ("害虫", "害虫的行为"),
    "a word made of filler": ("生物入侵", "迁入"),
    "nothing but filler": ("严重", "大量"),
    "nothing but depots": ("3号仓", "4号仓"),
}


@pytest.mark.parametrize(("first", "second"), SAME.values(), ids=SAME)
def test_wordings_of_one_event_share_a_key(first: str, second: str, glossary: Glossary) -> None:
    assert event_key(first, glossary) == event_key(second, glossary)


@pytest.mark.parametrize(("first", "second"), DIFFERENT.values(), ids=DIFFERENT)
def test_look_alikes_have_different_keys(first: str, second: str, glossary: Glossary) -> None:
    assert event_key(first, glossary) != event_key(second, glossary)


def test_a_key_needs_no_numerical_library() -> None:
    script = (
        "import sys; from winnow.graph.merging import glossary, keys;"
        "keys.event_key('粮温升高', glossary.load_glossary());"
        "print(sorted({'numpy', 'torch', 'faiss'} & set(sys.modules)))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip() == "[]"


def test_days_of_rain_are_not_just_rain():
    glossary = load_glossary()
    assert event_key("连续阴雨", glossary) == event_key("持续降雨", glossary) != event_key("降水", glossary)
