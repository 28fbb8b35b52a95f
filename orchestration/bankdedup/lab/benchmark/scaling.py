"""Work on one application must take no longer as the database grows."""

import re
import secrets
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median

from bankdedup.errors import BankdedupError
from bankdedup.lab.benchmark.bench import COMMAND, SEED, Bench, seconds
from bankdedup.lab.benchmark.figures import Bound, Figure
from bankdedup.lab.benchmark.growth import GrowingPortfolio
from bankdedup.lab.simulator.bank_files import write_plaid
from bankdedup.lab.simulator.truth import busy_account

_VIEWS = ("transactions", "ledger", "review_queue", "cashflow_monthly")
_FLAT = Bound("ratio", "≤", 1.5)
_SMALL_FILE_ROWS = 100
_REQUESTS = 15


class _NewFiles:
    """Small Plaid files. Each is new, and goes to the next of the applications."""

    def __init__(self, bench: Bench, applications: list[str]) -> None:
        self.bench, self.applications, self.numbers = bench, applications, count()

    def median_seconds(self, deliver: Callable[[Path, str], None], times: int) -> float:
        return median(seconds(deliver, *self._next()) for _ in range(times))

    def _next(self) -> tuple[Path, str]:
        number, path = next(self.numbers), self.bench.folder / "small.json"
        write_plaid(path, *busy_account(SEED + number, _SMALL_FILE_ROWS))
        return path, self.applications[number % len(self.applications)]


def measure(bench: Bench) -> Iterator[Figure]:
    portfolio = GrowingPortfolio(bench)
    # The applications that take new files are kept apart from those that are read.
    readers, takers = portfolio.originals[::2], portfolio.originals[1::2]
    files = _NewFiles(bench, takers)

    def command(*words: str) -> Callable[[Path, str], None]:
        return lambda path, application: bench.command(*words, path, "--application", application)

    small_rows, small_run = portfolio.rows, files.median_seconds(command("run"), 3)

    portfolio.grow(1_000_000)
    middle_rows, middle = portfolio.rows, {view: _read_milliseconds(bench, view, readers) for view in _VIEWS}
    plain = _read_milliseconds(bench, "plain_transactions", readers)

    portfolio.grow(10_000_000)
    for view in _VIEWS:
        read = partial(Figure, section="scale", unit="ms", goal=Bound("value", "≤", 25))
        yield read(
            work=f"One application from `{view}`, of {middle_rows:,} rows",
            value=middle[view],
            baseline_name="plain view",
            baseline=plain,
            must=[Bound("value", "≤", 50)],
        )
        yield read(
            work=f"One application from `{view}`, of {portfolio.rows:,} rows",
            value=_read_milliseconds(bench, view, readers),
            baseline_name=f"of {middle_rows:,} rows",
            baseline=middle[view],
            must=[Bound("value", "≤", 50), _FLAT],
        )
    yield Figure(
        section="scale",
        work=f"`run` with one new file, on {portfolio.rows:,} rows",
        value=files.median_seconds(command("run"), 3),
        unit="s",
        baseline_name=f"on {small_rows:,} rows",
        baseline=small_run,
        must=[Bound("value", "≤", 10), _FLAT],
        goal=Bound("value", "≤", 3),
    )
    ingest = files.median_seconds(command("ingest", "--apply"), 5)
    yield Figure(
        section="scale",
        work="`ingest --apply` of one small file, whole process",
        value=ingest,
        unit="s",
        baseline_name="`sql 'select 1'`",
        baseline=median(seconds(bench.command, "sql", "select 1") for _ in range(5)),
        must=[Bound("value", "≤", 0.7)],
        goal=Bound("value", "≤", 0.3),
    )
    newcomers = _NewFiles(bench, [f"new-{number}" for number in range(_REQUESTS)])
    with _server(bench) as post:
        for work, sent in {"The same over HTTP": files, "The same over HTTP, for a new application": newcomers}.items():
            yield Figure(
                section="scale",
                work=work,
                value=sent.median_seconds(post, _REQUESTS) * 1000,
                unit="ms",
                baseline_name="whole process",
                baseline=ingest * 1000,
                must=[Bound("value", "≤", 100)],
                goal=Bound("value", "≤", 30),
            )


def _read_milliseconds(bench: Bench, view: str, applications: list[str]) -> float:
    return 1000 * median(seconds(bench.read_application, view, name) for name in applications * 3)


@contextmanager
def _server(bench: Bench) -> Iterator[Callable[[Path, str], None]]:
    """Start `bankdedup serve` on a free local port, and yield the function that posts a file to it."""
    token = secrets.token_urlsafe(32)
    environment = bench.environment() | {"BANKDEDUP_TOKEN": token}
    with subprocess.Popen(
        [*COMMAND, "serve", "--port=0"], env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://(.+)/", server.stdout.readline() if server.stdout else "")
            if not address:
                raise BankdedupError("bankdedup serve did not start in the benchmark.")
            with closing(HTTPConnection(address[1], timeout=60)) as client:
                yield partial(_post, client, token)
        finally:
            server.terminate()


def _post(client: HTTPConnection, token: str, path: Path, application: str) -> None:
    headers = {"authorization": f"Bearer {token}", "content-type": "application/octet-stream"}
    client.request("POST", f"/api/deliveries?application={application}&apply=true", path.read_bytes(), headers)
    answer = client.getresponse()
    body = answer.read().decode()
    if answer.status != 200:
        raise BankdedupError(f"bankdedup serve answered {answer.status} in the benchmark: {body}")
