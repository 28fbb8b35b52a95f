"""Measure speed and accuracy on simulated data, each figure beside its baseline from the same run."""

import os
import platform
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bankdedup.lab.benchmark import accuracy, loads, matching, scaling, shapes
from bankdedup.lab.benchmark.bench import Bench, scratch_bench
from bankdedup.lab.benchmark.figures import Accuracy, Figure, Report

_SECTIONS: dict[str, Callable[[Bench], Iterator[Figure | Accuracy | str]]] = {
    "load": loads.measure,
    "match": matching.measure,
    "scale": scaling.measure,
    "shapes": shapes.measure,
    "accuracy": accuracy.measure,
}


def run(dsn: str | None, sections: Iterable[str], scale: float, on_section: Callable[[str], object]) -> Report:
    with scratch_bench(dsn, scale) as bench:
        lines: list[Figure | Accuracy | str] = [f"Sizes are scaled by {scale:g}."] if scale != 1 else []
        for section in sections:
            on_section(section)
            lines += _SECTIONS[section](bench)
        return Report(
            scale=scale,
            hardware=_hardware(bench),
            figures=[line for line in lines if isinstance(line, Figure)],
            accuracy=[line for line in lines if isinstance(line, Accuracy)],
            notes=list(dict.fromkeys(line for line in lines if isinstance(line, str))),
        )


def _hardware(bench: Bench) -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"^model name\s*: (.+)", details.read_text(), re.MULTILINE) if details.is_file() else None
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    version = bench.connection.info.server_version
    return (
        f"{os.cpu_count()} cores of {named[1] if named else platform.machine()}, {gigabytes:.0f} GB of memory,"
        f" {platform.system()}, Python {platform.python_version()}, Postgres {version // 10_000}.{version % 10_000}"
        f" ({'at the DSN, on hardware of its own if remote' if bench.database.dsn else 'embedded'})"
    )
