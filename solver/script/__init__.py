"""What a script shows of itself, with no language in mind. Each function takes a `Sample`."""

from solver.script.affixes import affixes, paradigms
from solver.script.alternations import alternations
from solver.script.grid import propose_grid
from solver.script.neighbours import neighbours
from solver.script.positions import positions, unseen_signs
from solver.script.sample import Sample
from solver.script.variants import variants

__all__ = [
    "Sample",
    "affixes",
    "alternations",
    "neighbours",
    "paradigms",
    "positions",
    "propose_grid",
    "unseen_signs",
    "variants",
]
