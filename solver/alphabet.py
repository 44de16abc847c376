"""The linear program that chooses an alphabet (Berg-Kirkpatrick and Klein 2011, §3.2)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from solver.coding import CodedMapping, Constraints

# Places in a list of mappings, and how many of them may be chosen.
Limit = tuple[Sequence[int], int]


def choose_alphabet(
    weights: dict[CodedMapping, float],
    constraints: Constraints,
    *,
    per_sign: int,
    per_value: int,
    total: int | None = None,
) -> frozenset[CodedMapping]:
    """The pins, and the heaviest set of the other mappings in `weights` that keeps within the limits.

    Pins use up room, and may exceed it. With a `total`, the alphabet has that many mappings or, where
    the limits and decisions allow fewer, as many as they allow. Without one, it takes only those that
    weigh more than zero.
    """
    pins = constraints.pins
    pinned_signs, pinned_values = Counter(sign for sign, _ in pins), Counter(value for _, value in pins)
    free = sorted(
        (sign, value)
        for sign, value in weights.keys() - pins - constraints.bans
        if sign not in constraints.locks
        and pinned_signs[sign] < per_sign
        and pinned_values[value] < per_value
        and (total is not None or weights[sign, value] > 0)
    )
    of_sign, of_value = defaultdict(list), defaultdict(list)
    for place, (sign, value) in enumerate(free):
        of_sign[sign].append(place)
        of_value[value].append(place)
    limits: list[Limit] = [(places, per_sign - pinned_signs[sign]) for sign, places in of_sign.items()]
    limits += [(places, per_value - pinned_values[value]) for value, places in of_value.items()]
    scale = max((abs(weights[mapping]) for mapping in free), default=0) or 1
    gains = [weights[mapping] / scale for mapping in free]
    if total is not None:
        limits.append((range(len(free)), max(0, total - len(pins))))
        # One mapping more outweighs any choice among them, so the total is met wherever it can be.
        gains = [gain + 2 * total for gain in gains]
    binding = [(places, most) for places, most in limits if len(places) > most]
    return pins.union(free[place] for place in _heaviest(gains, binding))


def _heaviest(gains: Sequence[float], limits: Sequence[Limit]) -> Sequence[int]:
    """The limits are those of a flow, so the optimum is whole without integer variables."""
    if not limits:
        return range(len(gains))
    import pulp  # Slow to load, and often not needed.

    program = pulp.LpProblem("alphabet", pulp.LpMaximize)
    chosen = [program.add_variable(f"x{place}", 0, 1) for place in range(len(gains))]
    program += pulp.lpDot(gains, chosen)
    for places, most in limits:
        program += pulp.lpSum(chosen[place] for place in places) <= most
    # HiGHS's own noise on the costs is as large as the gaps between light mappings, and can make it give up.
    program.solve(pulp.HiGHS(msg=False, presolve="off", dual_simplex_cost_perturbation_multiplier=0.0))
    status = program.solverModel.getModelStatus()
    if status.name != "kOptimal":
        raise RuntimeError(f"HiGHS did not solve the alphabet's linear program: {status.name}")
    return [place for place, variable in enumerate(chosen) if variable.value() > 0.5]
