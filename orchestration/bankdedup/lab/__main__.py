"""For work on the matching rules: write a portfolio, and once it is loaded, list every row that is wrong."""

import json
from pathlib import Path

import click

from bankdedup.db.connection import Database
from bankdedup.lab import scoring, simulator

_RECIPE = "portfolio.json"


@click.group(help=__doc__)
def main() -> None: ...


@main.command()
@click.argument("kind", type=click.Choice(list(simulator.PORTFOLIOS)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--applications", default=40, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, show_default=True)
def write(kind: str, folder: Path, applications: int, seed: int) -> None:
    """Write a portfolio, for `bankdedup run FOLDER` to load."""
    simulator.write(simulator.simulate(seed, applications, simulator.PORTFOLIOS[kind], f"{kind}{seed}"), folder)
    (folder / _RECIPE).write_text(json.dumps([kind, applications, seed]))


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def score(folder: Path) -> None:
    """Compare the database with the truth of a portfolio that `write` made. The last line is the figure."""
    kind, applications, seed = json.loads((folder / _RECIPE).read_text())
    truth = simulator.simulate(seed, applications, simulator.PORTFOLIOS[kind], f"{kind}{seed}")
    with Database().connect() as connection:
        result = scoring.score(connection, truth)
    for error in result.errors:
        verdict = f"{'DOUBLED' if error.excess > 0 else 'LOST'} {abs(error.excess)}"
        click.echo(f"{error.application} {verdict}: {' '.join(map(str, error.payment))}")
        for row in error.rows:
            fate = "kept" if row["is_kept"] else row["match_reason"] or row["removal_reason"] or row["status"]
            click.echo(
                f"    {fate:<16} {row['posted_date']} {row['amount']} in account ..{str(row['account_id'])[-4:]},"
                f" {row['file_name']}:{row['line_number']}, {row['transaction_id']} {row['review_reason'] or ''}"
            )
    click.echo(f"Accounts split or merged in {len(result.wrong_accounts)}: {' '.join(result.wrong_accounts)}")
    click.echo(f"Money in off by over 0.5% in {len(result.wrong_money_in)}: {' '.join(result.wrong_money_in)}")
    click.echo(
        f"{result.wrong_per_10000:.2f} wrong per 10,000: {result.lost} lost and {result.doubled} doubled of"
        f" {result.real:,}. {result.exact_applications} of {result.applications} applications are exact."
    )


if __name__ == "__main__":
    main()
