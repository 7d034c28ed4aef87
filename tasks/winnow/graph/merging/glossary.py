"""The terms that merging knows, and every way to spell them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from winnow.errors import InputError
from winnow.graph.merging.rules import Rule, parse_rules
from winnow.graph.merging.spelling import pieces, plain
from winnow.graph.merging.word_lists import lines, rows
from winnow.text import fold

KINDS = (
    *("pest", "fungus", "toxin", "organism", "stage", "grain", "treatment", "family"),
    *("site", "thing", "quantity", "process", "qualifier", "relation", "negation", "direction", "implied", "filler"),
)

Spelling = tuple[str, ...]
Terms = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    term: str
    aliases: tuple[str, ...]
    kind: str


@dataclass(frozen=True, eq=False, repr=False)
class Glossary:
    """`meanings` holds None for what is only the beginning of a spelling, and no terms for filler."""

    meanings: Mapping[Spelling, Terms | None]
    kinds: Mapping[str, str]
    rules: Mapping[str, list[Rule]]
    opposites: tuple[tuple[Terms, Terms], ...]
    categories: tuple[tuple[str, frozenset[str]], ...]


def packaged_entries() -> list[GlossaryEntry]:
    return [GlossaryEntry(term, tuple(aliases), kind) for kind in KINDS for term, aliases in rows(f"terms/{kind}")]


def load_glossary(entries: Iterable[GlossaryEntry] = ()) -> Glossary:
    """The packaged glossary and the user's entries, which win. A packaged term given as an alias brings its own."""
    packaged = packaged_entries()
    own = _own_spellings(entries)
    renamed = {entry.term: own[spelling].term for entry in packaged if own and (spelling := _spell(entry.term)) in own}
    kinds = {entry.term: entry.kind for entry in (*packaged, *own.values())}

    def rename(term: str) -> str:
        return renamed.get(term, term)

    def terms(text: str) -> Terms:
        return tuple(map(rename, text.split()))

    def meaning(named: Terms) -> Terms:
        return tuple(term for term in named if kinds[term] != "filler")

    meanings: dict[Spelling, Terms | None] = {}
    for entry in packaged:
        spellings = entry.aliases if entry.kind == "filler" else (entry.term.lower(), *entry.aliases)
        meanings.update(dict.fromkeys(map(tuple, map(pieces, spellings)), meaning((rename(entry.term),))))
    for head, phrases in rows("phrases"):
        meanings.update(dict.fromkeys(map(tuple, map(pieces, phrases)), meaning(terms(head))))
    meanings.update({spelling: meaning((entry.term,)) for spelling, entry in own.items()})
    for spelling in list(meanings):
        for end in range(1, len(spelling)):
            meanings.setdefault(spelling[:end], None)

    pairs = [tuple(map(terms, line.split("<>"))) for line in lines("opposites")]
    return Glossary(
        meanings,
        kinds,
        parse_rules(lines("rules"), rename),
        tuple(pair for one, other in pairs for pair in ((one, other), (other, one))),
        tuple((category, frozenset(terms(sign))) for category, signs in rows("categories") for sign in signs),
    )


def _spell(text: str) -> Spelling:
    return tuple(pieces(fold(plain(text)).lower()))


def _own_spellings(entries: Iterable[GlossaryEntry]) -> dict[Spelling, GlossaryEntry]:
    own: dict[Spelling, GlossaryEntry] = {}
    for entry in entries:
        if entry.kind not in KINDS:
            raise InputError(
                f"The glossary gives {entry.term} the kind {entry.kind!r}. Use one of: {', '.join(KINDS)}."
            )
        for text in (entry.term, *entry.aliases):
            spelling = _spell(text)
            if not spelling:
                raise InputError(f"The glossary entry {entry.term!r} has a spelling with no letters. Remove {text!r}.")
            if (first := own.setdefault(spelling, entry)).term != entry.term:
                raise InputError(f"The glossary lists {text} under both {first.term} and {entry.term}. Remove one.")
    return own
