"""Find what the signs of a lost script stand for, and which words are cognate."""

from solver.claim import Claim
from solver.decisions import Decision, Kind
from solver.errors import DecipherError, Stopped
from solver.lexicon import Entry, Lexicon
from solver.problem import Problem
from solver.progress import Progress
from solver.settings import Settings
from solver.solution import Candidate, Context, Mapping, Solution, alignment, expected_wrong, within_share
from solver.solving import solve
from solver.verdict import Check, Verdict

__all__ = [
    "Candidate",
    "Check",
    "Claim",
    "Context",
    "DecipherError",
    "Decision",
    "Entry",
    "Kind",
    "Lexicon",
    "Mapping",
    "Problem",
    "Progress",
    "Settings",
    "Solution",
    "Stopped",
    "Verdict",
    "alignment",
    "expected_wrong",
    "solve",
    "within_share",
]
