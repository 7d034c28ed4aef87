"""Numbers with their units, in one spelling: 三十度, 30 °C and 30.0℃ are all 30℃."""

import re
from functools import cache

from winnow.graph.merging.word_lists import rows

_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000}
_ENGLISH = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_CHINESE = "[一二三四五六七八九十两][零一二三四五六七八九十两百千]*(?:点[零一二三四五六七八九]+)?|半"
_ARABIC = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?"
_HAS_NUMBER = re.compile(rf"[\d一二三四五六七八九十两半]|\b(?:{'|'.join(_ENGLISH)})\b")


def split_amounts(text: str) -> tuple[str, list[str]]:
    """The text with a 0 in place of each amount, and the amounts in order."""
    amounts: list[str] = []

    def take(found: re.Match[str]) -> str:
        number = found["arabic"] or found["spelt"]
        unit = "%" if found["percent"] else _units().get(found["unit"], "")
        if (found["spelt"] and not unit) or found[0] in ("一度", "一遍", "一代"):
            return found[0]
        start = f"{_value(found['start'])}~" if found["start"] else ""
        amounts.append(f"{'-' if found['minus'] else ''}{start}{_value(number)}{unit}")
        return " 0 "

    return (_amount().sub(take, text) if _HAS_NUMBER.search(text) else text), amounts


@cache
def _units() -> dict[str, str]:
    return {spelling: unit for unit, aliases in rows("units") for spelling in (unit, *aliases)}


@cache
def _amount() -> re.Pattern[str]:
    units = "|".join(
        re.escape(unit) + ("(?![a-z])" if unit[-1].isascii() and unit[-1].isalpha() else "")
        for unit in sorted(_units(), key=len, reverse=True)
    )
    return re.compile(
        rf"(?P<minus>零下|负|minus |(?<![a-z\d%])[-−])?(?P<percent>百分之)?(?<![a-z\d])"
        rf"(?:(?P<start>{_ARABIC})(?:°c|%)? ?(?:[-~–—至到]|to) ?)?"
        rf"(?:(?P<arabic>{_ARABIC})|(?P<spelt>{_CHINESE}|(?:{'|'.join(_ENGLISH)})\b))[ -]?(?P<unit>{units})?"
    )


def _value(number: str) -> str:
    if number[0].isdecimal():
        whole, _, fraction = number.replace(",", "").partition(".")
        return f"{whole.lstrip('0') or 0}.{fraction}".rstrip("0").rstrip(".")
    if number in _ENGLISH:
        return str(_ENGLISH.index(number) + 1)
    if number == "半":
        return "0.5"
    whole, point, fraction = number.partition("点")
    total = digit = 0
    for character in whole:
        if character in _POWERS:
            total, digit = total + (digit or 1) * _POWERS[character], 0
        elif digit:  # 三五天 is a guess, not a number
            return number
        else:
            digit = _DIGITS[character]
    return f"{total + digit}{'.' if point else ''}{''.join(str(_DIGITS[character]) for character in fraction)}"
