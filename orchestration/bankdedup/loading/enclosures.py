"""Tell what merely travels with a bank's files. In doubt, a file is kept, so that it is loaded or refused."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from bankdedup import readers
from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.loading.submissions import Submission
from bankdedup.readers.printed.dates import DATE

_LITTER = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/.*|\._[^/]*|\.DS_Store|\.localized|\.directory|Icon\?|(?:eh)?Thumbs\.db|desktop\.ini"
    r"|~\$[^/]*|\.~lock\.[^/]*|[^/]*:Zone\.Identifier|smime\.p7s|signature\.asc|[^/]*\.(?:vcf|ics))$"
)
_NOTE_SUFFIXES = ("", ".txt", ".md", ".rtf", ".htm", ".html", ".docx", ".odt", ".pdf")
_LETTER_PARTS = ("word/document.xml", "content.xml")
_MARKUP = re.compile(r"<style[^<]*|<[^<>]*>|\\[a-z]+-?\d*")
_AMOUNT = re.compile(r"\d[.,]\d\d(?![.,]?\d)")
_BALANCE = re.compile("(?i)balance|saldo|solde|kontostand")
_MOST_AMOUNTS, _MOST_DATES = 3, 4  # A letter may name a loan's size and the months that it encloses.
_FEWEST_IN_A_SENTENCE = 8  # Spaces.
_LARGEST_NOTE = 2 * MEGABYTE


def is_litter(label: str) -> bool:
    return bool(_LITTER.search(label))


def is_note(member: Submission) -> bool:
    """A note is prose with hardly any figures or dates, which no reader takes."""
    if PurePosixPath(member.label.lower()).suffix not in _NOTE_SUFFIXES:
        return False
    with member.open() as file:
        data = file.read(_LARGEST_NOTE + 1)
    return len(data) <= _LARGEST_NOTE and _is_prose(_words(data)) and not _is_readable(data, member)


def _words(data: bytes) -> str:
    """Return the text of a text file, a letter or a PDF. A bank's format, a scan or a damaged file gives none."""
    try:
        name = readers.recognise(io.BytesIO(data))
        if name == "pdf" and data.startswith(b"%PDF"):
            from bankdedup.readers.pdf.document import open_document

            pages = open_document(io.BytesIO(data)).pages
            is_scan = any(page.is_picture for page in pages)
            lines = (" ".join(word.text for word in line) for page in pages for line in page.lines)
            return "" if is_scan else "\n".join(lines)
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as letter:
                part = letter.getinfo(next(name for name in _LETTER_PARTS if name in letter.namelist()))
                is_safe = part.file_size <= _LARGEST_NOTE and part.compress_type <= zipfile.ZIP_DEFLATED
                data = letter.read(part) if is_safe else b""
    except (ReadError, StopIteration, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        return ""
    return _MARKUP.sub(" ", data.replace(b"\0", b"").decode("latin_1")) if name == "csv" else ""


def _is_prose(text: str) -> bool:
    for line in text.splitlines():
        if line.count(" ") < _FEWEST_IN_A_SENTENCE and _AMOUNT.search(line) and DATE.search(line):
            return False  # A row of an export.
    most_amounts = 1 if _BALANCE.search(text) else _MOST_AMOUNTS
    has_few_figures = len(_AMOUNT.findall(text)) <= most_amounts and len(DATE.findall(text)) <= _MOST_DATES
    return has_few_figures and sum(map(str.isdigit, text)) < sum(map(str.isalpha, text))


def _is_readable(data: bytes, member: Submission) -> bool:
    try:
        return bool(list(readers.read(io.BytesIO(data), member.hints)[1]))
    except ReadError:
        return False
