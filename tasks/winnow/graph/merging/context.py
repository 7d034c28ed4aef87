"""Drops the depot, the place and the date from a wording."""

import re
from functools import cache

from winnow.graph.merging.places import provinces_by_place
from winnow.graph.merging.spelling import plain
from winnow.graph.merging.word_lists import rows
from winnow.text import HAN
from winnow.word_lists import any_of

_COUNT = "[0-9〇零一二三四五六七八九十两]"
_EDGES = " \t\r\n\u3000,，、:：;；.。!！?？"
_DIVISION = "(?:壮族|回族|维吾尔)?(?:省|市|自治区|自治州|地区|州)"
# What follows these is where something came from or went to, and the wording needs it.
_NOT_AFTER = "(?<![从由自往向到至比])"
_AFTER_A_DATE = "(?:以来|以后|前后|假期|期间|开始|[起间后来](?![火热熟期歇袭]))?的?"
# 秋粮 and 冬小麦 are crops.
_SEASON = "[春夏秋冬](?:[季天初末]|(?![粮收播种]|小麦))"
_HAN = re.compile(f"[{HAN}]")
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
    if not _HAN.search(text):
        found = _english().search(text)
    else:
        leading, named, anywhere = _chinese()
        for opening in _PLACE_OPENING.finditer(text):
            if end := _place_end(text, opening.end()):
                return opening.start(), end
        found = leading.match(text) or _unless_action(named.match(text)) or anywhere.search(text)
    return found.span() if found else None


def _unless_action(found: re.Match[str] | None) -> re.Match[str] | None:
    """The 清理 of 清理粮库残粮 is not the depot's name."""
    name = "".join(filter(None, found.groups())) if found else ""
    return None if any(name[at : at + 2] in _actions() for at in range(len(name) - 1)) else found


@cache
def _actions() -> frozenset[str]:
    lists = (rows(f"terms/{kind}") for kind in ("process", "treatment", "direction"))
    return frozenset(word for terms in lists for term, aliases in terms for word in (term, *aliases))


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
    return any_of(_words()[group])


@cache
def _place_tail() -> re.Pattern[str]:
    return re.compile(rf"({_DIVISION}|(?=某|.{{0,3}}{_any('depot')}))?(?:[东西南北中]部|一带|境内|等地)?的?")


@cache
def _chinese() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """What is context at the start of a wording; the same with a name that no list has; and what is anywhere."""
    name = rf"[^\W\d{''.join(_words()['never in a name'])}]"
    depot = rf"{_any('depot')}(?:有限公司)?[内里中]?的?"
    leading = (
        rf"(?:[在于自从截]至?|进入)?(?:{_date()}|{_moment()}){_AFTER_A_DATE}",
        rf"在?{_any('where')}(?![角侧墙端])(?:地区)?的?",
        rf"在?(?:[东西南北]{{1,2}}|[新老a-z]|第?{_COUNT}{{1,2}}[号期]?)[库仓片]?区(?![域间分别])[内里]?的?",
    )
    named = (
        rf"({name}{{1,3}})(?<![上城])[县市镇](?![场售面价])的?",
        rf"在?({name}{{0,4}}?){depot}",
        rf"在?({name}{{2}})(?<![{''.join(_words()['before a store'])}])库(?![存容龄房区]|{_any('store part')})里?的?",
    )
    anywhere = (
        _numbered_store(),
        rf"(?:[某该本我][一个]?|部分|个别|多个)(?:{depot}|{_store()})",
        rf"(?<![藏存闭管])(?:{_date()}|近[日期]|今年|去年){_AFTER_A_DATE}",
    )
    empty_brackets = r"\([\s,、]*\)"
    elsewhere = rf"{_NOT_AFTER}[在于]?(?:{'|'.join(anywhere)})|{empty_brackets}"
    return re.compile("|".join(leading)), re.compile("|".join(named)), re.compile(elsewhere)


def _store() -> str:
    """A word for a store, unless the rest needs it: 3号仓顶漏雨 keeps its 仓, and 3号仓发热 does not."""
    return rf"(?:(?=仓{_any('store part')}(?![度部])|仓库|仓房|库房)|{_any('store')}[内里中]?的?)"


def _numbered_store() -> str:
    number = rf"(?:[a-z]{{0,2}}-?\d+(?:[-、和]\d+)*|{_COUNT}+|[a-z]|x+|×+)"
    label = rf"(?:第?{number}\s?[号#]|第{_COUNT}+|[a-z]-?\d+|[a-z]|\d+(?=仓))"
    before = rf"(?<![a-z\d]){label}\s?{_store()}(?:[和与及、](?={label}{_any('store')}))?"
    # A formula looks like a label: 仓房CO2浓度.
    code = r"(?![on]\d(?!\d))[a-z]-?\d+|#\d+|\d+[号#]|(?<=筒仓)\d+(?![度天个米吨层℃])"
    after = rf"(?<![入出空进]){_any('store')}\s?(?:{code})(?![a-z\d.%])[内里]?的?"
    return rf"{before}|{after}"


def _moment() -> str:
    """A time that is counted from today, a day of the week, or an hour, with the part of the day that follows it."""
    weekday = "(?:[本上下这]个?)?(?:(?:周|星期|礼拜)[一二三四五六日天](?!次)|周末)"
    day = rf"{weekday}|{_any('when')}(?:(?<=月)[初底末](?![层部]))?"
    year = rf"[今去明前上当同次翌]年(?:{_SEASON}|初|底|末)"
    return rf"(?:(?:{year}|{day}|(?:近|过去){_COUNT}+个?[天日周月年]){_hour()}|{_clock()})"


def _clock() -> str:
    """An hour. Without the part of the day, 5点 may be five points."""
    minutes = rf"(?![\d间期])(?:{_COUNT}{{1,3}}分|半|整|钟)?(?:许|左右)?"
    hour = rf"\d\d?:\d\d|(?:\d\d?时|(?<=[午后晨晚上间里夜日天]){_COUNT}{{1,3}}[时点]){minutes}"
    return rf"(?:{_any('part of day')}?(?:{hour}))"


def _hour() -> str:
    """The time of day after a date. 夜间 alone stays, since 夜间通风 is a method."""
    return rf"\s?(?:{_clock()}|(?!夜间){_any('part of day')})?"


def _date() -> str:
    day = rf"(?:{_COUNT}{{1,3}}[日号](?!{_any('store')}))"
    month = rf"(?:(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])\s?月份?\s?(?:{day}|[上中下]旬|初|底|末)?)"
    year = rf"(?:(?:19|20)\d\d|二[〇零]{_COUNT}{{2}})\s?年度?(?:{month}|初|底|末|{_SEASON})?"
    months = rf"(?:\d\d?[-~–—至到])?{month}(?:[-~–—至到](?:{month}|{day}))?"
    numeric = r"(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?"
    alone = rf"^\d\d?日(?=[上中下]午|凌晨|晚|夜|{_clock()})"
    return rf"(?<![\d.])(?:{numeric}|{year}|{months}|{alone}|第?[一二三四1-4]季度){_hour()}"


@cache
def _english() -> re.Pattern[str]:
    places = "|".join((*(place for place in provinces_by_place() if place.isascii()), _any("english place")))
    store, weekday = _any("english store"), _any("weekday")
    compass = "(?:north|south|east|west|central)(?:east|west)?(?:ern)?"
    place = rf"(?:{compass} )?(?:{places})(?: province| city| state)?(?: {store})?(?! {_any('english name')})"
    numbered = (
        rf"{store} (?:no\.? ?|number |#)?(?:[a-z]?-?\d+[a-z]?|[b-z](?= |$))(?![\d.%°]| {_any('english period')})"
        rf"|(?:no\.? ?\d+|{compass}) {store}"
    )
    day, year = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
    season = "(?:spring|summer|autumn|fall|winter)"
    month = rf"(?:early |late |mid[- ]?)?(?:{day} )?{_any('month')}(?: {day}\b(?![.%°]))?(?:,? {year})?"
    numeric = r"(?!(?:1/[234]|2/3|3/4)(?![\d/]))\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?(?! of| inch)"
    when = (
        rf"{_any('english when')}|(?:last|this|next) (?:{season}|{weekday})|{season} (?:of )?{year}|{year}-\d\d-\d\d"
        rf"|{weekday}(?: morning| afternoon| evening| night)?|\d\d?(?::\d\d)? ?[ap]m|q[1-4](?: {year})?"
        r"|week \d\d?"
    )
    forms = (
        rf"(?:^| )(?:in|at|on|during|since|inside) (?:the )?"
        rf"(?:{place}|{numbered}|{when}|{month}|{numeric}|{year}(?! ?[a-z%])|\d\d?:\d\d)(?!'s)",
        rf"(?:^| )(?:of )?(?:the )?(?:{numbered})",
        # With no word such as "in" before it, a name or a date counts only at either end: mould may spread.
        rf"^(?:the )?(?:{place}|{when}|{numeric}(?= )|(?!may [a-z]){month}|20[1-9]\d(?! {_any('english period')}))",
        rf"(?:,|(?<! by)(?<! to)(?<! of)(?<! for)(?<!into)(?<!from)) (?:{when}|{numeric}|20[1-9]\d|(?=.*\d){month})$",
        rf"(?:,| of) (?:{place}|{month})$",
    )
    return re.compile(rf"(?:{'|'.join(forms)})(?:'s)?\b")
