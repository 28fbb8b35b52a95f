"""Turn paths, folders and a manifest into submissions."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from bankdedup.errors import ReadError
from bankdedup.loading.headed_csv import headed_rows
from bankdedup.loading.outcomes import Outcome, Refusal
from bankdedup.loading.submissions import HINT_NAMES, Submission, parse_hints
from bankdedup.records import Hints

MANIFEST_NAME = "deliveries.csv"


def gather(
    paths: Iterable[Path], manifests: Iterable[Path], flags: Mapping[str, str | None]
) -> tuple[list[Submission], list[Outcome]]:
    """Return what can be loaded, and the applications that a bad manifest line holds back. Flags fill empty cells."""
    hints = parse_hints(flags)
    submissions: list[Submission] = []
    manifests = list(manifests)
    for path in paths:
        if (path / MANIFEST_NAME).is_file():
            manifests.append(path / MANIFEST_NAME)
        else:
            submissions += (Submission(file, hints) for file in _files(path))
    refused: dict[str, Outcome] = {}
    for manifest in manifests:
        for line, cells in _lines(manifest):
            texts = {**flags, **{name: cell.strip() for name, cell in cells.items() if name != "path"}}
            try:
                if not cells.get("path"):
                    raise ReadError("the path is empty", "Name a file, or remove the line.")
                line_hints = parse_hints(_with_profile_beside(manifest, texts))
                submissions += (
                    Submission(file, line_hints) for file in _files(manifest.parent / cells["path"].strip())
                )
            except ReadError as error:
                name = texts.get("application") or Hints().application
                outcome = refused.setdefault(name, Outcome(application=name, status="refused"))
                outcome.refusals.append(Refusal(file=str(manifest), line=line, cause=error.cause, remedy=error.remedy))
    return [each for each in submissions if each.hints.application not in refused], list(refused.values())


def page_order(name: str) -> str:
    """Sync pages with no date take the order of their names, so page 10 must follow page 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = (
        file for file in path.rglob("*") if not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    return sorted(filter(Path.is_file, visible), key=lambda file: page_order(str(file)))


def _with_profile_beside(manifest: Path, texts: dict[str, str | None]) -> dict[str, str | None]:
    profile = texts.get("profile") or ""
    is_beside = profile.endswith(".toml") and (manifest.parent / profile).is_file()
    return texts | {"profile": str(manifest.parent / profile)} if is_beside else texts


def _lines(manifest: Path) -> list[tuple[int, dict[str, str]]]:
    try:
        return list(headed_rows(manifest, ("path", *HINT_NAMES)))
    except ReadError as error:
        raise ReadError(f"in the manifest {manifest}, {error.cause}", error.remedy, error.line) from error
