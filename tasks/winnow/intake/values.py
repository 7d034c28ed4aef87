"""The words that cells use for a sign, a label, a split or a stance. An unknown word is left for a suite to refuse."""

import re
from collections.abc import Mapping

from winnow.text import match_key

_SIGNS = {
    "promotes": ("", "promote", "+", "+1", "1", "positive", "促进", "促進", "导致", "正"),
    "suppresses": ("suppress", "inhibits", "-", "-1", "negative", "抑制", "负"),
}
_TRUTH = {"true": ("1", "yes", "y", "是", "真", "对"), "false": ("0", "no", "n", "否", "假", "错")}
_SPLITS = {"train": ("训练",), "validation": ("val", "dev", "valid", "验证"), "test": ("测试",)}
_STANCES = {
    "left": ("lean left", "左", "左派"),
    "center": ("centre", "中", "中立"),
    "right": ("lean right", "右", "右派"),
}


def sign(cell: str) -> str:
    return _standard(cell, _SIGNS)


def truth(cell: str) -> str:
    return _standard(cell, _TRUTH)


def split(cell: str) -> str:
    return _standard(cell, _SPLITS)


def stance(cell: str) -> str:
    return _standard(cell, _STANCES)


def _standard(cell: str, spellings: Mapping[str, tuple[str, ...]]) -> str:
    # A column of whole numbers that has a gap is often saved as 1.0 and 0.0.
    key = re.sub(r"(?<=\d)\.0+$", "", match_key(cell))
    return next((word for word, others in spellings.items() if key in others), key)
