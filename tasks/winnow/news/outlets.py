"""Outlets give a stance away by their names and their page furniture, so both are taken out of what is learned from."""

import re
from collections.abc import Iterable

from winnow.news.english import is_common, word_list

MASK = "Outlet"
_FILLER = re.compile(r"\b(?:the|online|web|news|opinion|editorial|com|fact check)\b")
_LONGEST_FURNITURE = 250
_FURNITURE = re.compile("|".join(word_list("boilerplate.txt")))


def outlet_key(source: str) -> str:
    """The same for "Fox News (Online)" and "Fox News - Opinion"."""
    name = source.lower().partition(" - ")[0].replace(".", " ")
    return "".join(filter(str.isalnum, _FILLER.sub("", name))) or name.strip()


def without_boilerplate(text: str) -> str:
    """Less its short lines about copyright, newsletters, photographs and the like."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        return text
    return "\n".join(line for line in lines if len(line) > _LONGEST_FURNITURE or not _FURNITURE.search(line.lower()))


def outlet_names(sources: Iterable[str]) -> list[str]:
    """The spellings by which articles name these outlets."""
    names = set(word_list("outlets.txt"))
    for source in sources:
        name = re.sub(r" - .*|\s*\(.*|\.com$|^The | Online\b", "", source).strip()
        short = name.removesuffix(" News")
        names |= {name, name.upper(), *([] if is_common(short.lower()) else [short])}
    return sorted((name for name in names if len(name) > 1), key=lambda name: (-len(name), name))


class Masker:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = re.compile(rf"\b(?=[A-Z])(?:{'|'.join(map(re.escape, names))})\b")

    def __call__(self, text: str) -> str:
        """Outlets also differ in their quotation marks and dashes, so those become one kind."""
        plain = text.translate(str.maketrans("“”‘’—–\xa0", "\"\"''-- "))
        return " ".join(self._names.sub(MASK, plain).split())
