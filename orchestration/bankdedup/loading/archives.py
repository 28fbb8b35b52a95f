"""Open zips and saved e-mails, so that each file inside is a delivery of its own."""

import email
import email.errors
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from email.header import decode_header, make_header
from email.message import Message
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.loading.enclosures import is_litter, is_note
from bankdedup.loading.intake import refusal
from bankdedup.loading.manifest import MANIFEST_NAME, page_order
from bankdedup.loading.outcomes import Outcome, Skipped
from bankdedup.loading.submissions import Submission
from bankdedup.scratch import save_copy, scratch_folder

MAX_MEMBERS = 1000  # These three hold for one zip or e-mail with all that is nested in it.
MAX_DEPTH = 3
MAX_EXPANDED_BYTES = 1024 * MEGABYTE
MAX_EXPANSION = 200  # Times its own size, beyond the first 20 MB. Bank files shrink to a fiftieth at best.
MAX_MAIL_BYTES = 100 * MEGABYTE

_FREE_BYTES = 20 * MEGABYTE
_LARGEST_LOGO = 100 * 1024
_UNPACK_IT = "Unpack it, and load its files."
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}  # A workbook or a letter is a zip too.
_BUNDLE_INDEX = "bankdedup-evidence.json"
_MAIL_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++")
_NEXT_MAIL = re.compile(rb"\n\r?\nFrom \S+ .*\n[!-9;-~]+:")
_CUT_OFF = (email.errors.CloseBoundaryNotFoundDefect, email.errors.StartBoundaryNotFoundDefect)


@contextmanager
def unpacked(submissions: list[Submission], outcome: Outcome) -> Iterator[list[Submission]]:
    """Yield the files to load, and tell the outcome of those that are skipped or cannot be opened."""
    with ExitStack() as folders:
        files: list[Submission] = []
        for submission in submissions:
            try:
                files += _Unpacking(submission, outcome, folders).files()
            except ReadError as error:
                outcome.refusals.append(refusal(submission, error))
        if not files and not outcome.refusals:
            outcome.refusals.append(
                refusal(submissions[0], ReadError("there are no files to load", "Check the paths."))
            )
        yield files


class _Unpacking:
    """One submission, and what it may still expand to. Members are saved under names of our own."""

    def __init__(self, submission: Submission, outcome: Outcome, folders: ExitStack) -> None:
        self.submission, self.outcome, self.folders = submission, outcome, folders
        self.folder: Path | None = None
        self.count = self.bytes_left = 0

    def files(self) -> list[Submission]:
        files = list(self._expand(self.submission, 0))
        if not files and not is_litter(self.submission.label):
            raise ReadError("there is no bank file inside it", "Send the statements or exports themselves.")
        return files

    def _expand(self, submission: Submission, depth: int) -> Iterator[Submission]:
        if is_litter(submission.label):
            self._skip(submission.label, "an operating system's or a mail program's own file")
            return
        with submission.open() as file:
            if not depth:
                self.bytes_left = min(MAX_EXPANDED_BYTES, _FREE_BYTES + MAX_EXPANSION * file.seek(0, io.SEEK_END))
                file.seek(0)
            members = self._members(submission, file)
        if members is None and depth and is_note(submission):
            self._skip(submission.label, "a covering note")
        elif members is None:
            yield submission
        elif depth == MAX_DEPTH:
            raise ReadError(f"zips or e-mails are nested more than {MAX_DEPTH} deep in it", _UNPACK_IT)
        for member in members or ():
            yield from self._expand(member, depth + 1)

    def _members(self, submission: Submission, file: BinaryIO) -> list[Submission] | None:
        """Return what a zip or an e-mail holds, or None for any other file."""
        head = file.read(64 * 1024)
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            try:
                return self._zip_members(submission, file)
            except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError) as error:
                if any(name.encode() in head for name in (*_DOCUMENT_PARTS, "xl/")):
                    return None  # A damaged workbook, which its own reader explains.
                raise ReadError("the zip is damaged or cut off", "Zip the files again.") from error
        headers = _MAIL_HEADERS.match(head)
        if headers and re.search(rb"(?im)^(?:mime-version|message-id|received):|^from:.*@", headers[0]):
            try:
                return self._attachments(submission, file)
            except RecursionError as error:
                raise ReadError("the e-mail's parts are nested too deeply", "Save its attachments.") from error
        return None

    def _zip_members(self, submission: Submission, file: BinaryIO) -> list[Submission] | None:
        with zipfile.ZipFile(file) as archive:
            if not _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
                return None
            entries = [entry for entry in archive.infolist() if entry.filename[-1:] not in "/\\"]
            self._allow(len(entries), sum(entry.file_size for entry in entries))
            members = []
            for entry in sorted(entries, key=lambda entry: page_order(entry.filename)):
                _check_entry(entry)
                with archive.open(entry) as content:  # It reads no more than the entry's stated size.
                    members.append(self._save(submission, entry.filename.replace("\\", "/"), content))
            return members

    def _attachments(self, submission: Submission, file: BinaryIO) -> list[Submission]:
        if file.seek(0, io.SEEK_END) > MAX_MAIL_BYTES:
            raise ReadError(f"the e-mail is larger than {MAX_MAIL_BYTES // MEGABYTE} MB", "Save its attachments.")
        file.seek(0)
        data = file.read().removeprefix(b"\xef\xbb\xbf")
        if data.startswith(b"From ") and _NEXT_MAIL.search(data):
            raise ReadError("the file is a mailbox of several e-mails", "Save each as .eml.")
        self._allow(0, 0, parts=data.count(b"\n--"))
        members, has_message = [], False
        for number, part in enumerate(email.message_from_bytes(data).walk()):
            if any(isinstance(defect, _CUT_OFF) for defect in part.defects):
                raise ReadError("the e-mail is cut off", "Save it again, or save its attachments.")
            if not isinstance(content := part.get_payload(decode=True), bytes):
                continue
            name = _file_name(part)
            if not name and part.get_content_type() in ("text/plain", "text/html"):
                has_message = True
            elif _is_logo(part, content):
                self._skip(f"{submission.label}/{name or number}", "a picture in the message")
            else:
                self._allow(1, len(content))
                members.append(self._save(submission, name or f"attachment-{number}", io.BytesIO(content)))
        if has_message:
            self._skip(f"{submission.label}/message", "a covering note")
        return members

    def _allow(self, count: int, size_bytes: int, parts: int = 0) -> None:
        self.count += count
        self.bytes_left -= size_bytes
        if self.count > MAX_MEMBERS or parts > 10 * MAX_MEMBERS:
            raise ReadError(f"it holds more than {MAX_MEMBERS:,} files", _UNPACK_IT)
        if self.bytes_left < 0:
            limit = f"{MAX_EXPANDED_BYTES // MEGABYTE:,} MB or {MAX_EXPANSION} times its size"
            raise ReadError(f"it expands to more than {limit}", _UNPACK_IT)

    def _save(self, container: Submission, name: str, content: IO[bytes]) -> Submission:
        self.folder = self.folder or self.folders.enter_context(scratch_folder())
        return replace(container, content=save_copy(content, self.folder), name=f"{container.label}/{name[-255:]}")

    def _skip(self, label: str, reason: str) -> None:
        self.outcome.skipped.append(Skipped(Submission(b"", name=label).label, reason))


def _check_entry(entry: zipfile.ZipInfo) -> None:
    if entry.flag_bits & 1:
        raise ReadError("the zip needs a password", _UNPACK_IT)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others can expand without bound.
        raise ReadError("the zip is compressed by an unusual method", _UNPACK_IT)
    if PurePosixPath(entry.filename).name == _BUNDLE_INDEX:
        raise ReadError("it is or holds an evidence bundle", "Load the bundle by itself, from its path.")
    if PurePosixPath(entry.filename).name == MANIFEST_NAME:
        raise ReadError(f"it holds a manifest, {MANIFEST_NAME}", "Unpack it, and load its folder.")


def _file_name(part: Message) -> str | None:
    try:
        return str(make_header(decode_header(part.get_filename() or ""))) or None
    except (LookupError, ValueError, email.errors.MessageError):  # The name is only a label.
        return "attachment"


def _is_logo(part: Message, content: bytes) -> bool:
    """A phone puts its photos in the message too, but a page that can be read is larger than a logo."""
    disposition = part.get_content_disposition()
    is_inline = disposition == "inline" or (disposition is None and "Content-ID" in part)
    return part.get_content_maintype() == "image" and is_inline and len(content) < _LARGEST_LOGO
