"""Check a bundle and unpack it. Members are saved under numbers, so no name in an archive ever becomes a path."""

import hashlib
import zipfile
import zlib
from pathlib import Path

import msgspec

from bankdedup.errors import ReadError
from bankdedup.export.evidence import bundle
from bankdedup.scratch import save_copy


def damaged(cause: str) -> ReadError:
    return ReadError(f"the bundle is damaged or has been changed ({cause})", "Export it again.")


def unpack(path: Path, folder: Path) -> tuple[bundle.Index, dict[str, Path]]:
    """The bundle's index, and where each member now is."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_sizes(archive, path.stat().st_size)
            index = _read_index(archive)
            members = {name: _extract(archive, name, digest, folder) for name, digest in index.sha256.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, msgspec.DecodeError) as error:
        raise damaged(str(error)[:200]) from error
    return index, members


def _check_sizes(archive: zipfile.ZipFile, size_bytes: int) -> None:
    """The zipfile module reads no more of a stored or deflated member than its stated size."""
    if bundle.INDEX not in archive.namelist():
        raise damaged(f"{bundle.INDEX} is missing")
    if bundle.expands_too_far(archive, size_bytes) or archive.getinfo(bundle.INDEX).file_size > bundle.MAX_INDEX_BYTES:
        raise ReadError("the archive expands past the limit for a bundle", "Load only what `export --evidence` wrote.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise damaged("it has been compressed again by another method")


def _read_index(archive: zipfile.ZipFile) -> bundle.Index:
    with archive.open(bundle.INDEX) as member:
        index = msgspec.json.decode(member.read(bundle.MAX_INDEX_BYTES), type=bundle.Index)
    if index.version > bundle.VERSION:
        raise ReadError(f"the bundle has format version {index.version}", "Upgrade bankdedup.")
    delivered = [delivery.member for delivery in index.deliveries]
    needed = {bundle.LEDGER, *delivered, *(f"tables/{table}.jsonl" for table in bundle.TABLES)}
    if index.version == 1:
        needed -= bundle.NEW_IN_VERSION_2
    if missing := (needed - set(index.sha256)) | (set(index.sha256) - set(archive.namelist())):
        raise damaged(f"{min(missing)[:200]!r} is missing")
    if len(set(delivered)) < len(delivered):
        raise damaged("a delivery is listed twice")
    return index


def _extract(archive: zipfile.ZipFile, name: str, digest: str, folder: Path) -> Path:
    with archive.open(name) as member, (path := save_copy(member, folder)).open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != digest:
            raise damaged(f"the checksum of {name[:200]!r} differs")
    return path
