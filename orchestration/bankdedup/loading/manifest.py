"""Turn paths, folders and a manifest into submissions, and say what they leave out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bankdedup.errors import MisuseError, ReadError
from bankdedup.loading.enclosures import is_litter
from bankdedup.loading.headed_csv import headed_rows
from bankdedup.loading.outcomes import Outcome, Refusal, Skipped
from bankdedup.loading.submissions import HINT_NAMES, Submission, parse_hints
from bankdedup.names import is_blank, legible
from bankdedup.records import Hints

MANIFEST_NAME = "deliveries.csv"

Texts = Mapping[str, str | None]


@dataclass
class Batch:
    submissions: list[Submission] = field(default_factory=list)
    held_back: list[Outcome] = field(default_factory=list)  # The applications that have a bad manifest line.
    skipped: list[Skipped] = field(default_factory=list)  # What folders hold besides the submissions.
    bundle: Path | None = None  # Set if the one submission is an evidence bundle.


def gather(paths: Iterable[Path], manifests: Iterable[Path], flags: Texts, *, by_folder: bool = False) -> Batch:
    """Flags fill a manifest's empty cells. With `by_folder`, each subfolder is an application of that name."""
    paths, walk = list(paths), _Walk()
    if by_folder and flags.get("application"):
        raise MisuseError("Give either --application or --by-folder.")
    for manifest in manifests:
        walk.read_manifest(manifest, flags)
    for path in paths:
        if by_folder:
            walk.add_subfolders(path, flags)
        else:
            walk.add(path, flags)
    if not by_folder and not flags.get("application"):
        _refuse_to_merge(paths, walk.unlisted)
    return walk.result()


def page_order(name: str) -> str:
    """Sync pages with no date take the order of their names, so page 10 must follow page 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


class _Walk:
    def __init__(self) -> None:
        self.submissions: list[Submission] = []
        self.refused: dict[str, Outcome] = {}
        self.skipped: dict[Path, str] = {}
        self.unlisted: list[Path] = []  # The files to load that no manifest names.
        self.governed: list[Path] = []  # The folders that were read through their manifests.
        self.drawn_on: set[Path] = set()  # The folders from which a manifest takes files.
        self.used: set[Path] = set()  # Manifests and profiles, and the files that a manifest names.

    def result(self) -> Batch:
        used = self.used.union(self.unlisted)
        beside = (file for folder in sorted(self.drawn_on) for file in folder.glob("[!.]*") if file not in used)
        governed = (file for folder in self.governed for file in self.files(folder) if file not in used)
        others = [*governed, *filter(Path.is_file, beside)]
        resolved = {file.resolve() for file in used} if others else set()  # A file can go by several paths.
        for file in others:
            if file.resolve() not in resolved and not is_litter(file.as_posix()):
                self.skipped[file] = "the manifest does not list it"
        return Batch(
            [each for each in self.submissions if each.hints.application not in self.refused],
            list(self.refused.values()),
            [Skipped(legible(str(path)), reason) for path, reason in self.skipped.items()],
        )

    def add(self, path: Path, texts: Texts) -> None:
        hints = parse_hints(texts)
        for file in self.files(path, stop_at_manifests=True):
            if file.name == MANIFEST_NAME and file != path:
                self.governed.append(file.parent)
                self.read_manifest(file, texts)
            else:
                self.unlisted.append(file)
                self.submissions.append(Submission(file, hints))

    def add_subfolders(self, folder: Path, flags: Texts) -> None:
        if not folder.is_dir():
            raise MisuseError(f"--by-folder takes folders of borrowers' folders, and {folder} is not a folder.")
        for entry in self.entries(folder):
            if entry.is_dir() and folder.resolve().is_relative_to(entry.resolve()):
                self.skipped[entry] = "a link to a folder that holds it"
            elif entry.is_dir():
                self.add(entry, {**flags, "application": entry.name})
            elif not is_litter(entry.name):
                self.skipped[entry] = "it is in no application's folder"

    def read_manifest(self, manifest: Path, flags: Texts) -> None:
        try:
            lines = list(headed_rows(manifest, ("path", *HINT_NAMES)))
        except ReadError as error:
            raise ReadError(f"in the manifest {manifest}, {error.cause}", error.remedy, error.line) from error
        self.used.add(manifest)
        names_applications = any("application" in cells for _, cells in lines)
        for line, cells in lines:
            texts = {**flags, **{name: cell.strip() for name, cell in cells.items() if name != "path"}}
            try:
                if not cells.get("path"):
                    raise ReadError("the path is empty", "Name a file, or remove the line.")
                files = list(self.files(manifest.parent / cells["path"].strip()))
                self.used.update(files)
                self.drawn_on.update(file.parent for file in files)
                if names_applications and is_blank(texts.get("application") or ""):
                    raise ReadError("the application is empty, and other lines name theirs", "Say whose file it is.")
                hints = parse_hints(self.with_profile_beside(manifest, texts))
                self.submissions += (Submission(file, hints) for file in files if file != manifest)
            except ReadError as error:
                name = texts.get("application") or Hints().application
                outcome = self.refused.setdefault(name, Outcome(application=name, status="refused"))
                outcome.refusals.append(Refusal(file=str(manifest), line=line, cause=error.cause, remedy=error.remedy))

    def with_profile_beside(self, manifest: Path, texts: dict[str, str | None]) -> dict[str, str | None]:
        profile = texts.get("profile") or ""
        if not (profile.endswith(".toml") and (manifest.parent / profile).is_file()):
            return texts
        self.used.add(manifest.parent / profile)
        return texts | {"profile": str(manifest.parent / profile)}

    def files(self, path: Path, *, stop_at_manifests: bool = False) -> Iterator[Path]:
        """A link to a folder is not followed, since it may lead to anybody's files."""
        if not path.is_dir():
            yield path
        elif stop_at_manifests and (path / MANIFEST_NAME).is_file():
            yield path / MANIFEST_NAME
        else:
            for entry in self.entries(path):
                if entry.is_symlink() and entry.is_dir():
                    self.skipped[entry] = "a link to a folder. Name it to load its files"
                else:
                    yield from self.files(entry, stop_at_manifests=stop_at_manifests)

    def entries(self, folder: Path) -> Iterator[Path]:
        """A folder that cannot be listed raises OSError, so that its files are never just missing."""
        for entry in sorted(folder.iterdir(), key=lambda each: page_order(each.name + "/" * each.is_dir())):
            if entry.name.startswith("."):
                if not is_litter(entry.name):
                    self.skipped[entry] = "it is hidden"
            elif entry.is_dir() or entry.is_file():
                yield entry
            else:
                self.skipped[entry] = "a broken link" if entry.is_symlink() else "it is not a file"


def _refuse_to_merge(paths: list[Path], files: list[Path]) -> None:
    """With no application named, files that are sorted into folders may be several borrowers'."""
    found = set(files) - set(paths)
    folders = sorted({file.parent for file in found if not is_litter(file.as_posix())})
    if len(folders) > 1:
        raise MisuseError(
            f"The files are in {len(folders):,} folders, such as {folders[0]} and {folders[1]}. If each subfolder is a"
            " borrower, give the folder above with --by-folder. If all are one borrower's, give --application NAME."
        )
