"""A seeded simulator of borrowers, their real transactions, and the imperfect deliveries that report them."""

from bankdedup.lab.simulator.faults import CLEAN, HARD, MIXED, ORDINARY, PORTFOLIOS, Faults
from bankdedup.lab.simulator.portfolio import simulate, write

__all__ = ["CLEAN", "HARD", "MIXED", "ORDINARY", "PORTFOLIOS", "Faults", "simulate", "write"]
