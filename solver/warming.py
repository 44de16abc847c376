"""What a first solve would wait for, done ahead: small problems that call every kernel, and coding."""

from functools import cache

import numpy as np

from solver import methods
from solver.chance.checking import Trial
from solver.coding import encode
from solver.lexicon import Lexicon
from solver.problem import Problem
from solver.progress import Monitor
from solver.settings import Method, Settings
from solver.soft.boundaries import first_cut
from solver.soft.search import views_of
from solver.text import Passage, Text
from solver.verdict import Hindsight


@cache
def warm_up(method: Method) -> None:
    """The kernels that every solve needs come first. Once they are cached, this only loads them."""
    words = Lexicon.of(a + b + c for a in "tkm" for b in "aiu" for c in ("n", "ta", "ki"))
    problem, settings = Problem(words, words), Settings(method, restarts=1, threads=1)
    methods.run(problem, settings, Hindsight(), {}, Monitor())
    # Only long lists are searched for keys, and only undivided texts are cut.
    views_of(Trial(problem, Settings(), Hindsight()).task)[0].find([], np.random.default_rng(0))
    first_cut(Text([Passage("1", 0, tuple("".join(words.by_text)))]), Monitor())


def prepare(problem: Problem) -> None:
    """`encode` keeps the words that it last coded. Those of an undivided text change with each cut."""
    if not problem.text:
        encode(problem)
