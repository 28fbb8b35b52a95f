"""The one write path. The command line, the Python API and the HTTP route all use `load_application`."""

from bankdedup.loading.batch import load, load_application
from bankdedup.loading.outcomes import FileOutcome, Outcome, Refusal
from bankdedup.loading.submissions import Submission, parse_hints

__all__ = ["FileOutcome", "Outcome", "Refusal", "Submission", "load", "load_application", "parse_hints"]
