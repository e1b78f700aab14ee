"""Finds the solvers in a folder or a zip, and reads what they declare about themselves."""

from pipeline.programs.submissions.declarations import Declared, declared
from pipeline.programs.submissions.find import Found, find_submissions, read_submission

__all__ = ["Declared", "Found", "declared", "find_submissions", "read_submission"]
