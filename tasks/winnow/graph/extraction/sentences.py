"""Cuts a report into the sentences that the extractor reads. Each is a substring of the report."""

import re
from collections.abc import Iterator

from winnow.text import HAN

_ABBREVIATIONS = ("e.g", "i.e", "al", "etc", "sp", "spp", "Fig", "No", "vs", "approx", "ca", "St", "Dr", "cv", "var")
_NOT_AFTER = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS)
_END = re.compile(
    rf"""[。！？｡]+[”’」）)]*
    | \n
    | (?<![!?])[!?]++["')]*+(?=\s|[{HAN}])
    | {_NOT_AFTER}(?<!\b[A-Z])\.["')”]*(?=\s+["“(]?[A-Z0-9{HAN}])
    | (?<=[{HAN}])[.．](?=[{HAN}\s])""",
    re.VERBOSE,
)
# After a year, 10:15 and 10:15-12:00 are times of day, and 10:15-20 is a volume and its pages.
NO_TIME = r"(?![012]?\d[:：](?: ?0\d|[0-5]\d(?!\d| ?[-–~～] ?\d++(?![:：]| ?[ap]\.?m\b))))"
_VOLUME = rf"\d+ ?(?:[(（][^()（）%\n]{{1,12}}[)）](?! ?[A-Za-z{HAN}])|[:：] ?(?:[A-Za-z]?\d|$))"
# A numbered entry of a bibliography. Its title is another author's claim, not this report's.
_REFERENCE = re.compile(
    rf"^[\[［]?\d{{1,3}}[\]］. ](?=.*(?:\[[JMDC]\]|\b(?:19|20)\d\d[,，] ?{NO_TIME}{_VOLUME})).*$", re.MULTILINE
)
# What a broken font map leaves: private-use and box-drawing characters, and rare ideographs that stand for letters.
DEBRIS = "[\ue000-\uf8ff\ufffd\u2500-\u257f犃犅-犉犌犎犐-犣犪犫犮犱犲犳犵犺犻犼犽犾犿狀狅狆狇狉狊狋狌狏狑狓狔狕]"
_DEBRIS_RUN = re.compile(f"(?:{DEBRIS}[.． ]?){{3,}}")
_WORDS = re.compile(f"[{HAN}]|[A-Za-z]{{2,}}")
_FEWEST_WORDS = 3
_LONGEST = 400
_LONG_CHINESE = 150


def sentences(text: str) -> list[str]:
    """References and debris are left out, and so are fragments too short to hold two events, such as page numbers."""
    text = _DEBRIS_RUN.sub("\n", _REFERENCE.sub("", text))
    ends = [found.end() for found in _END.finditer(text)]
    pieces = (text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    cut = (part.strip() for piece in pieces for part in _shorten(piece))
    return [sentence for sentence in cut if len(_WORDS.findall(sentence)) >= _FEWEST_WORDS]


def _shorten(sentence: str) -> Iterator[str]:
    """Break an overlong sentence at its semicolons, or failing that at commas."""
    longest = _LONGEST if sentence.isascii() or len(_WORDS.findall(sentence)) < len(sentence) / 3 else _LONG_CHINESE
    start = 0
    while len(sentence) - start > longest:
        breaks = (max(sentence.rfind(mark, start, start + longest) for mark in marks) for marks in ("；;", "，,", " "))
        end = next((at + 1 for at in breaks if at > start), start + longest)
        yield sentence[start:end]
        start = end
    yield sentence[start:]
