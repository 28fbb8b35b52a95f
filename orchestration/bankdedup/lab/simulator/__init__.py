"""A seeded simulator of borrowers, their real transactions, and the imperfect deliveries that report them.

portfolio = simulate(seed=1, applications=20, faults=ORDINARY)
manifest = write(portfolio, folder)  # Load it, then:
score(portfolio, connection.execute("select application_id, amount from ledger"))
"""

from bankdedup.lab.simulator.faults import CLEAN, HARD, ORDINARY, Faults
from bankdedup.lab.simulator.model import Account, Application, Delivery, ShownRow, Transaction
from bankdedup.lab.simulator.portfolio import Portfolio, Score, score, simulate, write

__all__ = [
    "CLEAN",
    "HARD",
    "ORDINARY",
    "Account",
    "Application",
    "Delivery",
    "Faults",
    "Portfolio",
    "Score",
    "ShownRow",
    "Transaction",
    "score",
    "simulate",
    "write",
]
