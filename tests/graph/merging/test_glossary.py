from collections import defaultdict

import pytest

from winnow.errors import InputError
from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import KINDS, Glossary, GlossaryEntry, load_glossary, packaged_entries
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.spelling import pieces, plain
from winnow.graph.merging.word_lists import rows


def test_an_entry_adds_aliases_to_a_packaged_term() -> None:
    glossary = load_glossary([GlossaryEntry("玉米象", ("鐵嘴",), "pest")])
    assert event_key("铁嘴繁殖", glossary) == event_key("maize weevils breed", glossary)


def test_an_entry_takes_a_spelling_from_the_packaged_glossary() -> None:
    glossary = load_glossary([GlossaryEntry("米象", ("象鼻虫",), "pest")])
    assert event_key("象鼻虫繁殖", glossary) == event_key("米象繁殖", glossary) != event_key("象虫繁殖", glossary)


def test_a_packaged_term_given_as_an_alias_brings_its_own_aliases() -> None:
    glossary = load_glossary([GlossaryEntry("印度谷蛾", ("印度谷螟",), "pest")])
    (event,) = merge_events({"Plodia interpunctella繁殖": 1, "印度谷螟繁殖": 1}, glossary, None, 0.8)
    assert event.pests == ("印度谷蛾",)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([GlossaryEntry("铁嘴", (), "insect")], "Use one of: pest"),
        ([GlossaryEntry("铁嘴", ("?",), "pest")], "no letters"),
        ([GlossaryEntry("米象", ("铁嘴",), "pest"), GlossaryEntry("谷象", ("铁嘴",), "pest")], "both 米象 and 谷象"),
    ],
)
def test_a_faulty_entry_is_refused_with_the_reason(entries: list[GlossaryEntry], message: str) -> None:
    with pytest.raises(InputError, match=message):
        load_glossary(entries)


def test_each_packaged_spelling_is_plain_and_has_one_meaning() -> None:
    meanings = defaultdict(set)
    entries = [(entry.term, [entry.term.lower(), *entry.aliases]) for entry in packaged_entries()]
    for meaning, spellings in (*entries, *rows("phrases")):
        for spelling in spellings:
            assert plain(spelling) == spelling
            meanings[tuple(pieces(spelling))].add(meaning)
    assert {spelling: found for spelling, found in meanings.items() if len(found) > 1} == {}


def test_the_packaged_rules_name_only_known_terms(glossary: Glossary) -> None:
    named: set[str] = set()
    named.update(*(rule.needed | rule.barred | set(rule.new) for rules in glossary.rules.values() for rule in rules))
    named.update(*(terms for terms, _ in glossary.opposites), *(signs for _, signs in glossary.categories))
    kinds = {f"@{kind}{twice}" for kind in (*KINDS, "number") for twice in ("", "2")}
    assert named - set(glossary.kinds) - kinds == set()
