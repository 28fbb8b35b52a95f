"""Bring a database up to this release and the user's policy, running dbt only when that needs it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from bankdedup.db.connection import Connection, Database, fetch, has_relation
from bankdedup.dbt import policy
from bankdedup.dbt.project import RELEASE, SCHEMA_VERSION, UNFINISHED, code_digest, run_dbt
from bankdedup.errors import BankdedupError

Tell = Callable[[str], object]  # Is given each line that describes a change of policy.


def connect(database: Database, *, with_seeds: bool = False, tell: Tell = lambda _: None) -> Connection:
    """Connect to a database that is ready for use. The user's seeds are loaded too if `with_seeds` is set."""
    connection = database.connect(own_tables_first=True)
    try:
        if _models_are_due(connection, database) or (with_seeds and _seeds_due(connection, database)):
            with _one_build_at_a_time(database), _telling_changes(connection, database, tell):
                if _models_are_due(connection, database):
                    _build(connection, database, ["--exclude-resource-type=test"], with_seeds=with_seeds)
                elif with_seeds and (seeds := _seeds_due(connection, database)):
                    run_dbt(database, ["seed", "--select", *seeds], seeds)
                    _record_loaded(connection, seeds)
    except BaseException:
        connection.close()
        raise
    return connection


def build(database: Database, *, full_refresh: bool = False, tell: Tell = lambda _: None) -> str:
    """Run `dbt build` with the data tests, and return what dbt printed."""
    with database.connect(own_tables_first=True) as connection, _one_build_at_a_time(database):
        if project := _other_project(_stored_state(connection, database)):
            raise BankdedupError(
                f"The dbt project {project} built this database, and `bankdedup build` would take its sources and"
                " settings away. Run `dbt build` in that project."
            )
        with _telling_changes(connection, database, tell):
            return _build(connection, database, ["--full-refresh"] if full_refresh else [], with_seeds=True)


def is_deployed(database: Database) -> bool:
    """Whether dbt would leave every model as it is, and `connect` would load every seed that a build would."""
    with database.connect(own_tables_first=True) as connection:
        state = _stored_state(connection, database)
        if not state or state["code_digest"] != code_digest() or not state["deployed_digest"]:
            return False
        due = policy.due(connection, database.schemas(connection).internal, policy.own_files())
        return due == _seeds_due(connection, database) and deployed_digest(connection) == state["deployed_digest"]


def _stored_state(connection: Connection, database: Database) -> DictRow | None:
    """What the last build recorded. A database of a newer release is refused."""
    if not database.exists(connection):
        return None
    state = connection.execute("select * from schema_version", prepare=False).fetchall()[0]
    if state["version"] > SCHEMA_VERSION:
        raise BankdedupError(
            f"The database has format version {state['version']}, and this bankdedup reads up to version"
            f" {SCHEMA_VERSION}. Upgrade bankdedup."
        )
    if _numbers(state.get("release") or "0") > _numbers(RELEASE):
        raise BankdedupError(
            f"bankdedup {state['release']} built the database, and this is {RELEASE}. Upgrade bankdedup."
        )
    return state


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]


def _other_project(state: DictRow | None) -> str | None:
    return project if state and (project := state.get("project")) != "bankdedup" else None


def _models_are_due(connection: Connection, database: Database) -> bool:
    state = _stored_state(connection, database)
    if state is None:
        return True
    is_built = has_relation(connection, database.schemas(connection).public, "freshness")
    if state["code_digest"] is not None:
        return state["code_digest"] != code_digest() or not is_built
    # Someone runs dbt on this database themselves, perhaps with models of their own.
    if state["version"] < SCHEMA_VERSION or (not is_built and _other_project(state)):
        raise BankdedupError("Plain dbt keeps this database, and has yet to build this release. Run `dbt build`.")
    return not is_built


def _seeds_due(connection: Connection, database: Database) -> dict[str, str]:
    state = _stored_state(connection, database)
    if not state or state["code_digest"] is None:
        return {}
    due = policy.due(connection, database.schemas(connection).internal, policy.own_files())
    # A file that nobody has edited does not undo a policy that came another way, such as with an evidence bundle.
    return {name: text for name, text in due.items() if text != state["loaded_seeds"].get(name)}


def _record_loaded(connection: Connection, seeds: dict[str, str]) -> None:
    connection.execute("update schema_version set loaded_seeds = loaded_seeds || %s", [Jsonb(seeds)])


def _build(connection: Connection, database: Database, options: list[str], *, with_seeds: bool) -> str:
    state, code, internal = _stored_state(connection, database), code_digest(), f"{database.schema}_internal"
    defaults, loaded = (state or {}).get("default_seeds"), (state or {}).get("loaded_seeds", {})
    files = policy.own_files() if with_seeds or not policy.in_force(connection, internal) else {}
    seeds = policy.due(connection, internal, files, policy.VERSION_1_DEFAULTS if defaults is None else defaults)
    # A backup of the source tables alone still holds the last seeds that were loaded.
    lost = seeds.keys() - files.keys() - policy.in_force(connection, internal).keys()
    seeds |= policy.edited(loaded, lost, defaults or ())
    # Other commands wait only for a build that changes the models.
    if state and (state["code_digest"] != code or not has_relation(connection, database.schema, "freshness")):
        connection.execute("update schema_version set code_digest = %s", [UNFINISHED])
    arguments = ["build", "--exclude-resource-type=unit_test", "--exclude=tag:keys"]
    arguments += [f"--exclude={name}" for name in policy.in_force(connection, internal) if name not in seeds]
    output = run_dbt(database, [*arguments, *options], seeds)
    stored = {name: policy.as_plain_csv(name, rows) for name, rows in policy.in_force(connection, internal).items()}
    _record_loaded(connection, stored | loaded | seeds)
    connection.execute(
        "update schema_version set code_digest = %s, deployed_digest = %s, default_seeds = %s",
        [code, deployed_digest(connection), policy.default_digests(connection, internal)],
    )
    return output


def deployed_digest(connection: Connection) -> str | None:
    return next((row["digest"] for row in fetch(connection, "dbt/deployed_digest")), None)


@contextmanager
def _telling_changes(connection: Connection, database: Database, tell: Tell) -> Iterator[None]:
    """Also after a failure, since the seeds before the one at fault have been loaded."""
    internal = f"{database.schema}_internal"
    before = policy.in_force(connection, internal)
    try:
        yield
    finally:
        if not connection.broken:
            for line in policy.changes(before, policy.in_force(connection, internal)):
                tell(line)


@contextmanager
def _one_build_at_a_time(database: Database) -> Iterator[None]:
    """The lock is a transaction's, and nobody queues for it, which behind a pooler would leave dbt no connection."""
    with database.connect() as holder:
        while True:
            with holder.transaction():
                select = "select where pg_try_advisory_xact_lock(hashtext(%s))"
                if holder.execute(select, [f"{database.schema} build"]).rowcount:
                    holder.execute("set local idle_in_transaction_session_timeout = 0")
                    yield
                    return
            time.sleep(0.2)
