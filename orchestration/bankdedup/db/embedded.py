"""Start and stop a private Postgres whose data lives in the home folder.

The server trusts whoever reaches its socket, so the socket's folder is the whole of its access control. Every
process of the server inherits a lock on one file. That lock, unlike a process id, tells for certain whether any of
them is still alive: ids are reused, and in a container a killed process may never be reaped.
"""

import hashlib
import os
import re
import shutil
import signal
import socket
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from psycopg import pq

from bankdedup.db.postgres_programs import ALTERNATIVE, Programs, failure
from bankdedup.errors import BankdedupError

NAME = "bankdedup"  # Of the database and of its owner.
PORT = 5432  # Only names the socket file.
SOCKET = f".s.PGSQL.{PORT}"
SSL_REQUEST = bytes.fromhex("0000000804d2162f")  # The shortest message that Postgres answers.
WAIT_SECONDS = 300  # Enough to replay a full write-ahead log after a crash.
STOP_SECONDS = 30  # A server that is stopped while it recovers can hang. Ending it at once loses nothing committed.

SETTINGS = {
    "listen_addresses": "",
    "port": PORT,
    "unix_socket_permissions": "0700",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "jit": "off",
    "shared_buffers": "256MB",
    "work_mem": "64MB",
    "maintenance_work_mem": "256MB",
    "max_wal_size": "4GB",
    "wal_buffers": "32MB",
    "random_page_cost": 1.1,
    "default_statistics_target": 25,  # Autovacuum samples every stored step again and again while a portfolio loads.
    # A container's /dev/shm is too small for parallel joins at this work_mem.
    "dynamic_shared_memory_type": "sysv" if sys.platform == "linux" else "posix",
    # A killed command's query ends, rather than running on with its locks.
    "client_connection_check_interval": "1s",
    # Errors quote values and statements, so they go to the client alone. "log" ranks above "error" here.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


def start(home: Path) -> str:
    """Return the connection string of this home's server, after creating and starting it if need be."""
    with _reporting("start", home):
        cluster = _Cluster(home)
        if not cluster.is_ready():
            cluster.make_folders()
            with cluster.turn() as alive:
                if cluster.wait_until_down(alive, unless_ready=True):
                    cluster.launch(alive)
        return f"host={cluster.sockets} port={PORT} user={NAME} dbname={NAME}"


def exists(home: Path) -> bool:
    return _Cluster(home).data.is_dir()


def wait_out_recovery(conninfo: str) -> None:
    """After one of its processes is killed, a server keeps its socket but turns connections away for a while."""
    deadline = time.monotonic() + WAIT_SECONDS
    while pq.PGconn.ping(conninfo.encode()) == pq.Ping.REJECT and time.monotonic() < deadline:
        time.sleep(0.05)


def stop(home: Path) -> bool:
    """Stop this home's server, and say whether it was running."""
    with _reporting("stop", home):
        cluster = _Cluster(home)
        if not cluster.folder.is_dir():
            return cluster.end_stray_server()
        with cluster.turn() as alive:
            was_running = not _lock(alive, wait=False)
            cluster.wait_until_down(alive, unless_ready=False)
            cluster.end_stray_server()
            return was_running


class _Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.folder = self.home / "postgres"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.pid_file = self.data / "postmaster.pid"
        # A socket's path is limited to about 100 bytes, which the home or TMPDIR may exceed.
        digest = hashlib.sha256(os.fsencode(self.home)).hexdigest()[:16]
        self.sockets = Path(f"/tmp/{NAME}-{os.geteuid()}-{digest}")

    def is_ready(self) -> bool:
        return self.recorded()[1] == "ready" and self.answers()

    def recorded(self) -> tuple[int, str]:
        """The process id and the state that the server last wrote down."""
        try:
            lines = self.pid_file.read_bytes().splitlines()
            return int(lines[0]), lines[-1].decode().strip()
        except (OSError, IndexError, ValueError):
            return 0, ""

    def answers(self) -> bool:
        if not os.path.lexists(self.sockets):
            return False
        _require_private(self.sockets)
        with socket.socket(socket.AF_UNIX) as probe, suppress(ConnectionError, FileNotFoundError):
            probe.connect(str(self.sockets / SOCKET))
            probe.sendall(SSL_REQUEST)  # A dying server still accepts connections, but does not reply.
            return bool(probe.recv(1))
        return False

    def make_folders(self) -> None:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that already holds other things may be shared, and keeps its permissions.
        if self.home.stat().st_uid == os.geteuid() and not any(self.home.iterdir()):
            self.home.chmod(0o700)
        self.folder.mkdir(mode=0o700, exist_ok=True)

    @contextmanager
    def turn(self) -> Iterator[IO[str]]:
        """Wait for other commands that are starting or stopping the server, and give the file that it keeps locked."""
        _require_private(self.folder)
        with (self.folder / "turn.lock").open("a") as turn, (self.folder / "alive.lock").open("a") as alive:
            _lock(turn, wait=True)
            yield alive

    def wait_until_down(self, alive: IO[str], *, unless_ready: bool) -> bool:
        """Take the server's lock, ending a server that is unwanted or has lost its socket. False if it is usable."""
        began = time.monotonic()
        while not _lock(alive, wait=False):
            pid, state = self.recorded()
            if state == "ready":
                if unless_ready and self.answers():
                    return False
                _signal_server(pid, signal.SIGINT)
            elif state == "stopping" and time.monotonic() > began + STOP_SECONDS:
                _signal_server(pid, signal.SIGQUIT)
            if time.monotonic() > began + WAIT_SECONDS:
                raise BankdedupError(f"Postgres processes are still using {self.data}. End them, then try again.")
            time.sleep(0.02)
        return True

    def end_stray_server(self) -> bool:
        """Clear the socket's folder. A server whose home was deleted under it would hold on to it for a minute."""
        was_running = self.answers()
        if was_running:
            _signal_server(int((self.sockets / f"{SOCKET}.lock").read_bytes().split()[0]), signal.SIGQUIT)
            deadline = time.monotonic() + 10
            while (self.sockets / f"{SOCKET}.lock").exists() and time.monotonic() < deadline:
                time.sleep(0.02)
        shutil.rmtree(self.sockets, ignore_errors=True)
        return was_running

    def launch(self, alive: IO[str]) -> None:
        programs = Programs.find(self.folder, alive)
        if not self.data.exists():
            self.create(programs)
        self.check_version(programs)
        programs.own(self.data)
        self.pid_file.unlink(missing_ok=True)  # Stale for certain, since we hold the server's lock.
        self.end_stray_server()
        self.sockets.mkdir(mode=0o700)
        settings = SETTINGS | {"unix_socket_directories": self.sockets}
        (self.data / f"{NAME}.conf").write_text("".join(f"{key} = '{value}'\n" for key, value in settings.items()))
        with self.log.open("w") as log:
            started = programs.run(self.data, "pg_ctl", "start", "--silent", f"--timeout={WAIT_SECONDS}", output=log)
        if started.returncode:
            raise failure(f"Postgres did not start (its log is {self.log})", self.log.read_text(errors="replace"))

    def create(self, programs: Programs) -> None:
        """Build the data folder under another name, so that an interrupted attempt is never taken for a database."""
        (self.folder / ".gitignore").write_text("*\n")  # The default home lies in the working folder.
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        programs.own(draft)
        programs.require(draft, "initdb", "--auth=trust", "--encoding=UTF8", "--locale=C", f"--username={NAME}")
        single_user = ("postgres", "--single", "-c", "exit_on_error=on", "template1")
        programs.require(draft, *single_user, text=f"create database {NAME}\n")
        # This fails, harmlessly, on a build without lz4.
        programs.run(draft, *single_user, text="alter system set default_toast_compression = lz4\n")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write(f"include '{NAME}.conf'\n")
            configuration.flush()
            os.fsync(configuration.fileno())
        draft.rename(self.data)

    def check_version(self, programs: Programs) -> None:
        stored = (self.data / "PG_VERSION").read_text().strip()
        installed = re.findall(r"\d+", programs.require(self.data, "postgres", "--version"))[0]
        if stored != installed:
            raise BankdedupError(
                f"{self.data} was made by Postgres {stored}, but {programs.folder} holds Postgres {installed}. "
                f"Set BANKDEDUP_PG_BIN to the bin folder of Postgres {stored}, or use another BANKDEDUP_HOME."
            )


def _require_private(folder: Path) -> None:
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise BankdedupError(
            f"{folder} must be a folder that you own and nobody else can enter (mode 700). "
            "Correct that, or use another BANKDEDUP_HOME."
        )


def _lock(file: IO[str], *, wait: bool) -> bool:
    import fcntl  # Windows lacks it, and must still be able to import this module.

    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        return False
    return True


def _signal_server(pid: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, FileNotFoundError):
        # The id may have been written in another container, or belong to another program by now.
        if sys.platform != "linux" or Path(f"/proc/{pid}/comm").read_text().strip() == "postgres":
            os.kill(pid, number)


@contextmanager
def _reporting(action: str, home: Path) -> Iterator[None]:
    if sys.platform == "win32":
        raise BankdedupError(f"The embedded Postgres needs Linux, macOS or WSL. {ALTERNATIVE}")
    try:
        yield
    except OSError as error:
        raise BankdedupError(f"Cannot {action} the embedded Postgres in {home}: {error}. {ALTERNATIVE}") from error
