"""Reads the text of TXT, Markdown, DOCX and PDF files."""

import html
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from winnow.errors import InputError
from winnow.intake.raw import read_text
from winnow.intake.wrapping import unwrap
from winnow.text import language

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_FORMULA = re.compile(r" ?\$(?! |\d+[.,]?\d* [A-Za-z]{2})([^$\n]{1,300})\$ ?")
_SYMBOLS = {"circ": "°", "sim": "~", "pm": "±", "times": "×", "cdot": "·", "leq": "≤", "geq": "≥", "mu": "μ"}
_CHARACTERS_ON_A_TEXT_PAGE = 10
_MOST_GARBAGE = 0.3


def read_document(path: Path) -> str:
    reader = {".docx": _word, ".pdf": _pdf, ".md": _markdown, ".markdown": _markdown}.get(path.suffix.lower())
    text = reader(path) if reader else unwrap(read_text(path))
    text = "\n".join(filter(None, (line.strip() for line in text.splitlines())))
    if not text:
        raise InputError("it holds no text. Pictures of text need OCR first.")
    if sum(map(_is_garbage, text)) > _MOST_GARBAGE * len(text):
        raise InputError("its text is garbled. If it is a PDF, its text layer is broken: run OCR on it.")
    return text


def _is_garbage(character: str) -> bool:
    """A broken font map gives control codes, accents, or characters that modern Chinese does not use."""
    if character.isascii():
        return not (character.isalnum() or character.isspace() or character in ".,;:()%-/|")
    if language(character) == "zh":
        return not (character.encode("gb2312", "ignore") or character.encode("big5", "ignore"))
    return "\x80" <= character <= "\xff" or character == "\ufffd" or unicodedata.category(character)[0] == "C"


def _word(path: Path) -> str:
    import docx

    try:
        body = docx.Document(str(path)).element.body
    except Exception as error:
        raise InputError(f"it cannot be opened as a Word file ({error}). Open it and save it again.") from error
    # Walking the XML reaches table cells, text boxes and tracked insertions, which `paragraphs` leaves out.
    runs = body.xpath(".//w:p | .//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
    return "".join("\n" if node.tag.endswith("}p") else node.text for node in runs)


def _pdf(path: Path) -> str:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            pages = [page.get_textpage().get_text_bounded() for page in document]
    except pypdfium2.PdfiumError as error:
        raise InputError(f"it is damaged or has a password ({error}).") from error
    scanned = sum(len(page.strip()) < _CHARACTERS_ON_A_TEXT_PAGE for page in pages)
    if scanned > len(pages) / 2:
        raise InputError(f"it is a scanned PDF: {scanned} of {len(pages)} pages have no text layer. Run OCR on it.")
    # PDFium marks a hyphen at the end of a line with U+0002 or U+FFFE.
    return unwrap(re.sub("[\x00\x02\ufffe]", "", "\n".join(pages)))


def _markdown(path: Path) -> str:
    return "\n".join(_markdown_blocks(_FORMULA.sub(_plain_formula, _FRONT_MATTER.sub("", read_text(path)))))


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
