import pytest

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.vagueness import is_vague
from winnow.graph.merging.word_lists import rows

VAGUE = ["暴发", "危害", "影响", "此", "该方法", "效果显著", "其种群数量上升", "上述因素", "7月3日", "the effects", ""]
EVENTS = [
    "霉变",
    "结露",
    "低温",
    "虫害",
    "通风",
    "谷蠹暴发",
    "粮食受害",
    "浓度不足",
    "长期储存",
    "35℃以上",
    "蝼蛄",
    "mould",
]


@pytest.mark.parametrize("wording", VAGUE)
def test_a_wording_with_no_subject_or_content_is_vague(wording: str, glossary: Glossary) -> None:
    assert is_vague(wording, glossary)


@pytest.mark.parametrize("wording", EVENTS)
def test_an_event_is_not_vague_however_short(wording: str, glossary: Glossary) -> None:
    assert not is_vague(wording, glossary)


def test_each_vague_term_is_in_the_glossary(glossary: Glossary) -> None:
    assert set(dict(rows("vague"))["terms"]) <= set(glossary.kinds)
