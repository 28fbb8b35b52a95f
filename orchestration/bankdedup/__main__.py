"""`python -m bankdedup`."""

from bankdedup.cli import main

main(prog_name="bankdedup")
