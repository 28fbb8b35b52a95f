"""Keep the demo's samples apart from a person's own applications and files."""

import filecmp
import hashlib
import shutil
from pathlib import Path

from bankdedup.db.applications import known_applications
from bankdedup.db.connection import Connection, column
from bankdedup.errors import BankdedupError
from bankdedup.lab.simulator import simulate


def require_only_samples(connection: Connection, seed: int) -> None:
    """A name proves nothing, so each application must hold just the files that this seed makes for it."""
    names = known_applications(connection, ())
    for name, sample in zip(names, simulate(seed, len(names)), strict=True):
        stored = column(connection, "select sha256 from delivery_log where application_id = %s", name)
        made = {hashlib.sha256(delivery.content).hexdigest() for delivery in sample.deliveries}
        if name != sample.id or not set() < set(stored) <= made:
            raise BankdedupError(
                f"This database holds other applications, such as {name!r}, so the samples stay out of it."
                " Run the demo with another BANKDEDUP_HOME or BANKDEDUP_SCHEMA."
            )


def keep(samples: Path, folder: Path) -> None:
    for path in folder.rglob("*"):
        sample = samples / path.relative_to(folder)
        if not (sample.is_dir() if path.is_dir() else sample.is_file() and filecmp.cmp(path, sample, shallow=False)):
            raise BankdedupError(f"{folder} holds other files, such as {path.name}. Give --keep a new or empty folder.")
    shutil.copytree(samples, folder, dirs_exist_ok=True)
