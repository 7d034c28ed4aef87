"""Drops the depot, the place and the date from a wording."""

import re
from functools import cache

from winnow.graph.merging.places import provinces_by_place
from winnow.graph.merging.spelling import plain
from winnow.graph.merging.word_lists import rows

_COUNT = "[0-9〇零一二三四五六七八九十两]"
_EDGES = " \t\r\n\u3000,，、:：;；.。!！?？"
_DIVISION = "(?:壮族|回族|维吾尔)?(?:省|市|自治区|自治州|地区|州)"
# What follows these is where something came from or went to, and the wording needs it.
_NOT_AFTER = "(?<![从由自往向到至比])"
_AFTER_A_DATE = "(?:以来|以后|期间|开始|[起间后来](?![火热熟期歇袭]))?的?"
_PLACE_OPENING = re.compile(r"在|^|(?<=[(,])")


def without_context(wording: str) -> str:
    """The wording as written, less its depot, place and date. One that is nothing else stays whole."""
    return split_context(wording)[0]


def split_context(wording: str) -> tuple[str, str]:
    """`without_context`, as written and in plain spelling."""
    written = wording.strip(_EDGES) or wording
    text = plain(written)
    while span := _find(text):
        start, end = span
        rest = (written[:start] + written[end:]).strip(_EDGES)
        if not any(map(str.isalpha, rest)):
            break
        written, text = rest, plain(rest)
    return written, text


def _find(text: str) -> tuple[int, int] | None:
    if text.isascii():
        found = _english().search(text)
    else:
        leading, anywhere = _chinese()
        for opening in _PLACE_OPENING.finditer(text):
            if end := _place_end(text, opening.end()):
                return opening.start(), end
        found = leading.match(text) or anywhere.search(text)
    return found.span() if found else None


def _place_end(text: str, start: int) -> int:
    """Where the known place at `start` ends, or 0."""
    places = provinces_by_place()
    for end in range(start + 4, start + 1, -1):
        if (place := text[start:end]) in places:
            tail = _place_tail().match(text, end)
            if tail and (tail[1] is not None or place not in _words()["ambiguous"]):
                return tail.end()
    return 0


@cache
def _words() -> dict[str, list[str]]:
    return dict(rows("context"))


def _any(group: str) -> str:
    return f"(?:{'|'.join(sorted(_words()[group], key=len, reverse=True))})"


@cache
def _place_tail() -> re.Pattern[str]:
    return re.compile(rf"({_DIVISION}|(?=某|.{{0,3}}{_any('depot')}))?(?:[东西南北中]部|一带|境内|等地)?的?")


@cache
def _chinese() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What is context only at the start of a wording, and what is context anywhere."""
    name = rf"[^\W\d{''.join(_words()['never in a name'])}]"
    depot = rf"{_any('depot')}(?:有限公司)?[内里中]?的?"
    leading = (
        rf"(?:[在于自从截]至?|进入)?(?:{_date()}|{_any('when')}|(?:近|过去){_COUNT}+个?[天日周月年]){_AFTER_A_DATE}",
        rf"在?{_any('where')}(?:地区)?的?",
        rf"{name}{{1,3}}(?<![上城])[县市镇](?![场售面价])的?",
        rf"在?{name}{{0,4}}?{depot}",
    )
    anywhere = (
        _numbered_store(),
        rf"(?:[某该本我][一个]?|部分|个别|多个)(?:{depot}|{_store()})",
        rf"(?<![藏存闭管])(?:{_date()}|近[日期]|今年|去年){_AFTER_A_DATE}",
    )
    empty_brackets = r"\([\s,、]*\)"
    return re.compile("|".join(leading)), re.compile(rf"{_NOT_AFTER}[在于]?(?:{'|'.join(anywhere)})|{empty_brackets}")


def _store() -> str:
    """A word for a store, unless the rest needs it: 3号仓顶漏雨 keeps its 仓, and 3号仓发热 does not."""
    return rf"(?:(?=仓{_any('store part')}(?![度部])|仓库|仓房|库房)|{_any('store')}[内里中]?的?)"


def _numbered_store() -> str:
    number = rf"(?:[a-z]{{0,2}}-?\d+(?:[-、和]\d+)*|{_COUNT}+|[a-z]|x+|×+)"
    label = rf"(?:第?{number}\s?[号#]|第{_COUNT}+|[a-z]-?\d+|[a-z]|\d+(?=仓))"
    return rf"(?<![a-z\d]){label}\s?{_store()}(?:[和与及、](?={label}{_any('store')}))?"


def _date() -> str:
    day = rf"(?:{_COUNT}{{1,3}}[日号](?!{_any('store')}))"
    month = rf"(?:(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])\s?月份?\s?(?:{day}|[上中下]旬|初|底|末)?)"
    year = rf"(?:(?:19|20)\d\d|二[〇零]{_COUNT}{{2}})\s?年度?(?:{month}|初|底|[春夏秋冬][季天])?"
    months = rf"(?:\d\d?[-~至到])?{month}(?:[-~至到](?:{month}|{day}))?"
    return rf"(?<![\d.])(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|{year}|{months}|第?[一二三四]季度)"


@cache
def _english() -> re.Pattern[str]:
    places = "|".join(place for place in provinces_by_place() if place.isascii())
    store = _any("english store")
    where = (
        rf"(?:the )?(?:(?:{places})(?: province| city)?(?: {store})?"
        rf"|{store} (?:no\.? ?|number |#)?(?:[a-z]?\d+[a-z]?|[b-z](?= |$))(?![\d.%°]| {_any('english period')})"
        rf"|no\.? ?\d+ {store})"
    )
    day, year = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
    month = rf"(?:early |late |mid-?)?(?:{day} )?{_any('month')}(?: {day}\b)?(?:,? {year})?"
    date = rf"{month}|{year}(?:-\d\d-\d\d)?(?! ?[a-z%])"
    lead = "(?:in|at|on|during|since|inside|of)"
    return re.compile(rf"(?:^| )(?:(?:{lead} )?(?:{where}|{_any('english when')})|{lead} (?:{date}))(?:'s)?\b")
