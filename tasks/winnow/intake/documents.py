"""Reads the text of TXT, Markdown, DOCX and PDF files."""

import html
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from winnow.errors import InputError
from winnow.intake.legibility import has_broken_font
from winnow.intake.raw import TABLES, read_text
from winnow.intake.tables import Layout, Row, is_tabbed_table, read_table
from winnow.intake.wrapping import unwrap

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_FORMULA = re.compile(r" ?\$(?! |\d+[.,]?\d* [A-Za-z]{2})([^$\n]{1,300})\$ ?")
_SYMBOLS = {"circ": "°", "sim": "~", "pm": "±", "times": "×", "cdot": "·", "leq": "≤", "geq": "≥", "mu": "μ"}
_CHARACTERS_ON_A_TEXT_PAGE = 10
_PAGE_NUMBER = re.compile(r"[\s—–·-]*(?:第|[Pp]age)?\s*\d{1,4}\s*页?(?:[\s,，]*(?:/|of|共)\s*\d{1,4}\s*页?)?[\s—–·-]*")
_EMBEDDED_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]+")
_MARKUP_TO_TEXT = 10


def read_table_or_document(path: Path, layout: Layout, longest: int) -> list[Row]:
    """A document is one row. A .txt file can be either, because Excel saves a sheet as "Unicode Text"."""
    suffix = path.suffix.lower()
    if suffix in TABLES or (suffix == ".txt" and is_tabbed_table(read_text(path), layout)):
        return read_table(path, layout)
    return [Row("", {"text": read_document(path, longest)})]


def read_document(path: Path, longest: int = sys.maxsize) -> str:
    readers = {".docx": _word, ".pdf": _pdf, ".md": _markdown, ".markdown": _markdown}
    text = readers.get(path.suffix.lower(), _plain)(path, longest)
    text = "\n".join(filter(None, (line.strip() for line in text.splitlines())))
    if not text:
        raise InputError("it holds no text. Pictures of text need OCR first.")
    if has_broken_font(text):
        raise InputError("its text is garbled. If it is a PDF, its text layer is broken: run OCR on it.")
    return text


def _within(parts: Iterable[str], longest: int, allowance: int = 1) -> list[str]:
    """Stops at the first character too many. White space does not count, as unwrapping may remove it."""
    kept, room = [], longest * allowance
    for part in parts:
        room -= sum(1 for _ in islice(re.finditer(r"\S", part), min(room, len(part)) + 1))
        if room < 0:
            raise InputError(
                f"it is longer than the limit of {longest:,} characters (intake.max_report_characters). Split it."
            )
        kept.append(part)
    return kept


def _plain(path: Path, longest: int) -> str:
    [text] = _within([read_text(path)], longest)
    return unwrap(text)


def _word(path: Path, longest: int) -> str:
    import docx

    try:
        body = docx.Document(str(path)).element.body
    except Exception as error:
        raise InputError(f"it cannot be opened as a Word file ({error}). Open it and save it again.") from error
    # Walking the XML reaches table cells, text boxes and tracked insertions, which `paragraphs` leaves out.
    runs = body.xpath(".//w:p | .//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
    return "".join(_within(("\n" if node.tag.endswith("}p") else node.text for node in runs), longest))


def _pdf(path: Path, longest: int) -> str:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            pages = _within((page.get_textpage().get_text_bounded() for page in document), longest)
    except pypdfium2.PdfiumError as error:
        raise InputError(f"it is damaged or has a password ({error}).") from error
    scanned = sum(len(page.strip()) < _CHARACTERS_ON_A_TEXT_PAGE for page in pages)
    if scanned > len(pages) / 2:
        raise InputError(f"it is a scanned PDF: {scanned} of {len(pages)} pages have no text layer. Run OCR on it.")
    # PDFium marks a hyphen at the end of a line with U+0002 or U+FFFE.
    return unwrap(re.sub("[\x00\x02\ufffe]", "", "\n".join(map(_without_page_number, pages))))


def _without_page_number(page: str) -> str:
    """It would stand in the middle of a sentence that runs on to the next page."""
    lines = page.strip().splitlines()
    return "\n".join(
        line for at, line in enumerate(lines) if 0 < at < len(lines) - 1 or not _PAGE_NUMBER.fullmatch(line)
    )


def _markdown(path: Path, longest: int) -> str:
    source = _FRONT_MATTER.sub("", read_text(path))
    _within([_EMBEDDED_PICTURE.sub("", source)], longest, _MARKUP_TO_TEXT)
    return "\n".join(_within(_markdown_blocks(_FORMULA.sub(_plain_formula, source)), longest))


def _markdown_blocks(source: str) -> Iterator[str]:
    from markdown_it import MarkdownIt

    for block in MarkdownIt("commonmark").enable("table").parse(source):
        if block.type == "html_block":
            yield html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</(td|th|p|li)>", "\n", block.content)))
        elif block.type in ("code_block", "fence"):
            yield unwrap(block.content)
        elif block.children:
            kept = (part for part in block.children if part.type not in ("image", "html_inline"))
            yield unwrap("".join("\n" if part.type.endswith("break") else part.content for part in kept))


def _plain_formula(formula: re.Match[str]) -> str:
    """Converters of PDFs write 25 °C as `$2 5 ^ { \\circ } \\mathrm { C }$`."""
    plain = re.sub(r"\\([A-Za-z]+)", lambda command: _SYMBOLS.get(command[1], ""), formula[1].replace("~", ""))
    plain = re.sub(r"[\s{}_\\]", "", plain).replace("^°", "°").replace("~", "～")
    return formula[0].replace(f"${formula[1]}$", plain)
