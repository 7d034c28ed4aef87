"""Corrects the sign and the kind where the sentence's form leaves no doubt about them."""

import re
from dataclasses import replace
from itertools import pairwise

from winnow.graph.extraction.screening.cues import any_cue
from winnow.graph.extraction.spans import Span
from winnow.records import Mention

_IN_CLAUSE = "[^,;，；。]"
_NO_DENIAL = "[^,;，；。不未无没非]"
_DISEASE = re.compile("(?:病|病害|霉变|腐烂?|症|疫)$")
_CHANGE = re.compile(r"下降|减少|降低|减轻|死亡|受抑|逃|declin|decreas|\bdie|death|mortality")


def with_enemy_sign(mention: Mention, cause: Span, effect: Span, sentence: str) -> Mention:
    """An enemy suppresses its prey. It still promotes the prey's decline or death."""
    if cause.end > effect.start or _CHANGE.search(mention.effect):
        return mention
    between, rest = sentence[cause.end : effect.start], sentence[effect.start :]
    if re.fullmatch(f"{_NO_DENIAL}{{0,3}}[是为]{_NO_DENIAL}{{0,6}}", between):
        prey = re.match(f"({_IN_CLAUSE}+?)的(?:(?!的){_IN_CLAUSE}){{0,8}}{any_cue('enemy')}(?:昆虫|之一)*(?!\\w)", rest)
        # A pest's pathogen is its enemy. A disease's is its cause.
        if not prey or (_DISEASE.search(prey[1]) and "病原" in prey[0]):
            return mention
        return replace(mention, effect=mention.effect[: prey.end(1)], sign="suppresses")
    verb = f"{_NO_DENIAL}{{0,4}}{any_cue('attack')}(?![蜂性者率量])[于在]?"
    verb += f"| (?:\\w+ly |can )?{any_cue('english attack')} (?:the )?"
    power = f"{_NO_DENIAL}{{0,4}}有{_NO_DENIAL}{{0,6}}{any_cue('attack')}(?:作用|效果|活性|能力)"
    attacks = (found := re.match(verb, sentence[cause.end :])) and found[0] == between
    if attacks or (between == "对" and re.match(power, sentence[effect.end :])):
        return replace(mention, sign="suppresses")
    return mention


def is_ruled_out(cause: Span, sentence: str) -> bool:
    """Whether the cause is denied outright, or is a first guess that the sentence goes on to overturn."""
    before, after = sentence[: cause.start], sentence[cause.end :]
    if re.search(f"{any_cue('denial')}(?:是|由于?|因为?| )*$", before):
        return True
    guess = re.search(f"{any_cue('guess')}({_IN_CLAUSE}*)$", before)
    against = f"{any_cue('overturned')}|{any_cue('dismissed')}"
    if not guess or re.search(against, guess[1]):
        return False
    for clause in re.findall(f"{_IN_CLAUSE}+", after):
        if re.search(any_cue("borne out"), clause):
            return False
        if re.search(any_cue("overturned"), clause) or _dismisses(clause, sentence[slice(*cause)]):
            return True
    return False


def _dismisses(clause: str, cause: str) -> bool:
    """与通风无关 says nothing against a leak. 与此无关, 与漏雨无关 and 已被排除 do."""
    found = re.search(any_cue("dismissed"), clause)
    if not found:
        return False
    subject = clause[: found.start()].partition("与")[2] + clause[found.end() :].removeprefix("了")
    return (
        not subject
        or bool(re.search("[此之这该其]", subject))
        or not set(pairwise(cause)).isdisjoint(pairwise(subject))
    )
