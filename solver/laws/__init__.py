"""Sound laws and spelling rules: what becomes of a known letter in the lost script, and where."""

from solver.laws.search import Law, find_laws

__all__ = ["Law", "find_laws"]
