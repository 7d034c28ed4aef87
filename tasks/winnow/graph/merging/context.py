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
        found = leading.match(text, _place_end(text)) or anywhere.search(text)
        if end := _place_end(text):
            return 0, found.end() if found and found.start() == end else end
    return found.span() if found else None


def _place_end(text: str) -> int:
    """Where the known place that the text begins with ends, or 0."""
    start = int(text.startswith("在"))
    places = provinces_by_place()
    for end in range(start + 4, start + 1, -1):
        if (place := text[start:end]) in places:
            tail = _place_tail().match(text, end)
            if tail and (tail[1] or place not in _words()["ambiguous"]):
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
    # 3号仓顶漏雨 keeps its 仓, and 3号仓温度升高 does not.
    store = rf"(?:(?=仓{_any('store part')}(?![度部]))|{_any('store')}[内里中]?的?)"
    label = rf"(?:第?(?:[a-z]{{0,2}}-?\d+(?:[-、和]\d+)*|{_COUNT}+|[a-z])\s?[号#]|(?<![a-z])[a-z]-?\d+|[a-z](?![a-z]))"
    numbered = rf"(?<![a-z\d]){label}\s?(?={_any('store')}){store}"
    day = rf"(?:{_COUNT}{{1,3}}[日号](?!{_any('store')}))"
    month = rf"(?:(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])\s?月份?\s?(?:{day}|[上中下]旬|初|底|末)?)"
    date = (
        rf"(?<![\d.])(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|(?:(?:19|20)\d\d|二[〇零]{_COUNT}{{2}})\s?年度?(?:{month}|初|底)?"
        rf"|(?:\d\d?[-~至到])?{month}(?:[-~至到](?:{month}|{day}))?|第?[一二三四]季度)"
    )
    after = r"(?:以来|以后|期间|开始|[起间后来](?![火热熟期歇袭]))?的?"
    unnamed = rf"(?:[某该本我][一个]?|部分|个别|多个)(?:{_any('depot')}[内里中]?的?|(?={_any('store')}){store})"
    name = r"[^\W\d的在了和与及]"
    leading = (
        rf"(?:[在于自从截]至?|进入)?(?:{date}|{_any('when')}|(?:近|过去){_COUNT}+个?[天日周月年]){after}"
        rf"|在?{_any('where')}(?:地区)?的?|{name}{{1,3}}(?<![上入超城])[县市镇](?![场售面价])的?"
        rf"|在?{name}{{0,4}}?{_any('depot')}(?:有限公司)?[内里中]?的?(?=.)"
    )
    anywhere = rf"{_NOT_AFTER}[在于]?(?:{numbered}|{unnamed}|{date}{after}|近[日期]|今年|去年)|\(\s*\)"
    return re.compile(leading), re.compile(anywhere)


@cache
def _english() -> re.Pattern[str]:
    places = "|".join(place for place in provinces_by_place() if place.isascii())
    store = _any("english store")
    where = (
        rf"(?:the )?(?:(?:{places})(?: province| city)?(?: {store})?"
        rf"|{store} (?:no\.? ?|number |#)?(?:[a-z]?\d+[a-z]?|[b-z](?= |$))(?![\d.%°])|no\.? ?\d+ {store})"
    )
    day, year = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
    month = rf"(?:early |late |mid-?)?(?:{day} )?{_any('month')}(?: {day}\b)?(?:,? {year})?"
    date = rf"{month}|{year}(?:-\d\d-\d\d)?(?! ?[a-z%])"
    lead = "(?:in|at|on|during|since|inside|of)"
    return re.compile(rf"(?:^| )(?:(?:{lead} )?(?:{where}|{_any('english when')})|{lead} (?:{date}))(?:'s)?\b")
