from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.alphabet import choose_alphabet
from solver.coding import Constraints

MAPPINGS = list(product(range(3), [(0,), (1,), (0, 1)]))
some_mappings = st.frozensets(st.sampled_from(MAPPINGS), max_size=3)


def alphabets_allowed(weights, constraints, per_sign, per_value, total):
    pins = constraints.pins
    free = [m for m in weights if m not in pins | constraints.bans and m[0] not in constraints.locks]
    for size in range(len(free) + 1):
        for added in combinations(free, size):
            alphabet = pins.union(added)
            signs, values = (Counter(mapping[side] for mapping in alphabet) for side in (0, 1))
            within = all(signs[sign] <= per_sign and values[value] <= per_value for sign, value in added)
            if within and (total is None or not added or len(alphabet) <= total):
                yield alphabet


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    weights=st.dictionaries(st.sampled_from(MAPPINGS), st.integers(0, 9).map(float)),
    pins=some_mappings,
    bans=some_mappings,
    locks=st.frozensets(st.integers(0, 2), max_size=1),
    per_sign=st.integers(1, 2),
    per_value=st.integers(1, 2),
    total=st.none() | st.integers(1, 7),
)
def test_no_allowed_alphabet_is_better(weights, pins, bans, locks, per_sign, per_value, total):
    constraints = Constraints(pins, bans - pins, locks)
    allowed = list(alphabets_allowed(weights, constraints, per_sign, per_value, total))

    def merit(alphabet):
        return len(alphabet) if total else 0, sum(weights.get(mapping, 0) for mapping in alphabet)

    chosen = choose_alphabet(weights, constraints, per_sign=per_sign, per_value=per_value, total=total)

    assert chosen in allowed
    assert merit(chosen) == pytest.approx(max(map(merit, allowed)))


def test_without_a_total_a_mapping_needs_weight():
    weights = {(0, (0,)): 1.0, (1, (1,)): 0.0}
    assert choose_alphabet(weights, Constraints(), per_sign=2, per_value=2) == {(0, (0,))}
