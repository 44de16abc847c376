"""Block coordinate descent: Algorithm 1 of the paper."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from solver.alphabet import choose_alphabet
from solver.coding import Array, CodedMapping
from solver.jit import Spread, in_turn
from solver.matcher.alignments import align, step_prices, tally
from solver.matcher.costs import Costs
from solver.matcher.exact import match_exactly
from solver.matcher.task import Alphabet, Pairs, Task
from solver.progress import Monitor

MAPPINGS_EACH = 2


@dataclass(frozen=True)
class State:
    """An alphabet, with the pairs that it gives."""

    alphabet: Alphabet
    pairs: Pairs
    objective: float
    counts: Array  # The paper's c [sign, letter].
    uses: Array  # How often the pairs take each step, laid out as in `step_prices`.


def descend(
    task: Task,
    alphabet: Alphabet,
    monitor: Monitor,
    *,
    exact: bool,
    uses: Array | None = None,
    spread: Spread = in_turn,
) -> Iterator[State]:
    """Update the pairs and the alphabet in turn, until an alphabet comes round again."""
    tried = set()
    while alphabet not in tried:
        tried.add(alphabet)
        costs, prices = Costs(task, alphabet, monitor, spread), step_prices(task, alphabet, uses)
        pairs = Pairs.distinct(task.confirmed, match_exactly(costs, prices) if exact else costs.link())
        alignments = align(task, pairs, prices)
        counts = tally(task, alignments, alignments.epsilon)[:-2, :-2]
        uses = tally(task, alignments, np.ones(len(pairs.lost)))
        yield State(alphabet, pairs, float(alignments.cost.sum()), counts, uses)
        alphabet = best_alphabet(task, counts, counts > 0, alphabet)


def lowest(steps: Iterator[State]) -> State:
    """Follow a descent for as long as it goes down. Only the exact matching is sure not to go up."""
    best = next(steps)
    for state in steps:
        if state.objective >= best.objective:
            break
        best = state
    return best


def best_alphabet(task: Task, weights: Array, allowed: Array, present: Alphabet = frozenset()) -> Alphabet:
    """The heaviest restricted many-to-many alphabet (§3.2), of the `allowed` mappings and the `present`."""
    places: list[CodedMapping] = [(sign, (letter,)) for sign, letter in np.argwhere(allowed).tolist()]
    return choose_alphabet(
        dict.fromkeys(present, 0.0) | dict(zip(places, weights[allowed].tolist(), strict=True)),
        task.coded.constraints,
        per_sign=MAPPINGS_EACH,
        per_value=MAPPINGS_EACH,
        total=max(weights.shape),
    )
