import subprocess
import sys

UNCOMPILED = """
import sys
from solver import jit, solve
from solver.warming import warm_up
from tests.solver.planted import inflected_text

def signatures():
    return {each.__name__: len(each.signatures) for each in jit.kernels}

warm_up("soft")
warm = signatures()
solve(inflected_text(250, 1200)[0].problem)
assert signatures() == warm, (warm, signatures())
assert all(count for name, count in warm.items() if not name.startswith("_")), warm
"""


def test_a_solve_of_long_lists_needs_no_kernel_that_the_warm_up_has_not_made():
    subprocess.run([sys.executable, "-c", UNCOMPILED], check=True)
