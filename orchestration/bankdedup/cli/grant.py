"""The grant command."""

import json
import re

import click

from bankdedup.cli.output import progress
from bankdedup.db.connection import Database
from bankdedup.dbt import runner


@click.command()
@click.argument("role")
@click.pass_obj
def grant(database: Database, role: str) -> None:
    """Let ROLE read the public views, and no stored originals or internal tables. Creates the role if need be.

    \b
    Example:
      bankdedup grant analysts
      bankdedup sql "create role dashboards login in role analysts"
    """
    if not re.fullmatch(r"[a-z_][a-z0-9_]{0,62}", role):
        raise click.BadParameter("use up to 63 lower-case letters, digits and underscores.", param_hint="ROLE")
    runner.connect(database).close()
    with progress("Granting"):
        runner.run_dbt(database, ["run-operation", "grant_analyst", "--args", json.dumps({"role": role})])
    click.echo(f"The role {role} can read the views in the schema {database.schema}.")
