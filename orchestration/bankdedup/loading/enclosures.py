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
from bankdedup.records import Row

_LITTER = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/.*|\._[^/]*|\.DS_Store|\.localized|\.directory|Icon\?|(?:eh)?Thumbs\.db|desktop\.ini"
    r"|~\$[^/]*|\.~lock\.[^/]*|[^/]*:Zone\.Identifier|smime\.p7s|signature\.asc|[^/]*\.(?:vcf|ics))$"
)
_NOTE_SUFFIXES = ("", ".txt", ".md", ".rtf", ".htm", ".html", ".docx", ".odt")
_NOTE_NAME = re.compile(r"(?<![a-z])(?:cover(?:ing)?(?:letter|note)?|letter|notes?|read.?me)(?![a-z])")
_LETTER_PARTS = ("word/document.xml", "content.xml")
_MARKUP = re.compile(r"(?s)<style.{0,20000}?</style>|<[^<>]*>|\\[a-z]+-?\d*")
_AMOUNT = re.compile(r"\d[.,]\d\d(?![.,]?\d)")
_MOST_AMOUNTS = 3  # A letter may name a loan's size or a balance. A statement has more figures.
_LARGEST_NOTE = 2 * MEGABYTE


def is_litter(label: str) -> bool:
    return bool(_LITTER.search(label))


def is_note(member: Submission) -> bool:
    """A note is prose with hardly any figures, or a PDF that is named as a letter, from which no row can be read."""
    path = PurePosixPath(member.label.lower())
    is_named_pdf = path.suffix == ".pdf" and bool(_NOTE_NAME.search(path.stem)) and "statement" not in path.stem
    if not (is_named_pdf or path.suffix in _NOTE_SUFFIXES):
        return False
    with member.open() as file:
        data = file.read(_LARGEST_NOTE + 1)
    if len(data) > _LARGEST_NOTE:
        return False
    if not data.strip():
        return path.suffix in _NOTE_SUFFIXES and bool(_NOTE_NAME.search(path.stem))
    return (is_named_pdf or _is_prose(data)) and not _has_rows(data, member)


def _is_prose(data: bytes) -> bool:
    try:
        if readers.recognise(io.BytesIO(data)) != "csv":
            return False
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as letter:
                part = letter.getinfo(next(name for name in _LETTER_PARTS if name in letter.namelist()))
                if part.file_size > _LARGEST_NOTE or part.compress_type > zipfile.ZIP_DEFLATED:
                    return False
                data = letter.read(part)
    except (ReadError, StopIteration, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        return False
    text = _MARKUP.sub(" ", data.replace(b"\0", b"").decode("latin_1"))
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    return len(_AMOUNT.findall(text)) <= _MOST_AMOUNTS and digits < letters / 2


def _has_rows(data: bytes, member: Submission) -> bool:
    try:
        return any(isinstance(record, Row) for record in readers.read(io.BytesIO(data), member.hints)[1])
    except ReadError:
        return False
