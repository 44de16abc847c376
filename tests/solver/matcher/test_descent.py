"""Each step of the matcher's descent against a plain reference."""

import random
from dataclasses import replace
from itertools import combinations, islice, pairwise, permutations, product

import numpy as np
import pytest

from solver import Decision, Kind, Lexicon, Problem
from solver.coding import encode
from solver.edit_distance import edit_distances
from solver.matcher import costs, exact, starts
from solver.matcher.alignments import align, step_prices
from solver.matcher.costs import Costs
from solver.matcher.descent import descend
from solver.matcher.task import Pairs, Task
from solver.progress import Monitor
from tests.solver.planted import plant


def plain_distance(signs, letters, relation):
    above = list(range(len(letters) + 1))
    for n, sign in enumerate(signs, 1):
        row = [n]
        for m, letter in enumerate(letters):
            row.append(min(row[m] + 1, above[m + 1] + 1, above[m] + (not relation[sign, letter])))
        above = row
    return above[-1]


def words_of(side):
    return [codes[:length].tolist() for codes, length in zip(side.codes, side.lengths, strict=True)]


def plain_costs(task, alphabet):
    """Of every pair of entries that is not rejected."""
    lost, known, relation, table = task.coded.lost, task.coded.known, task.relation(alphabet), {}
    for u, signs in zip(lost.entry, words_of(lost), strict=True):
        for v, letters in zip(known.entry, words_of(known), strict=True):
            cost = plain_distance(signs, letters, relation) / (len(signs) + len(letters))
            table[u, v] = min(cost, table.get((u, v), 1))
    return {pair: cost for pair, cost in table.items() if pair not in task.coded.constraints.rejects}


def random_task(seed, lost, known, tau=1.0, rejects=0):
    """With variants, and an alphabet that is mostly wrong."""
    problem = plant(lost, known, signs=5, length=(2, 6), noise=0.3, variants=0.3, seed=seed).problem
    pairs = random.Random(seed).sample(list(product(problem.lost.by_text, problem.known.by_text)), rejects)
    task = Task.of(encode(replace(problem, decisions=[Decision(Kind.REJECT, *p) for p in pairs])), tau)
    return task, starts.uniform(task, np.random.default_rng(seed))


def listed(pairs):
    return list(zip(pairs.lost.tolist(), pairs.known.tolist(), strict=True))


@pytest.mark.parametrize(
    ("lost_lengths", "known_lengths"),
    [
        ([1, 2, 3, 3, 4, 4, 5], [1, 2, 3, 5, 6, 7, 8] * 300),  # More than one tile.
        ([1, 15, 16, 17, 64], [*range(1, 17), *range(8, 17), 17, 64]),
        ([1, 20, 32, 33], [*range(15, 34)]),
        ([1, 40, 63, 64], [1, 33, 50, 63, 64]),
    ],
)
def test_bit_vectors_give_the_edit_distance_under_any_relation(lost_lengths, known_lengths):
    draw = random.Random(0)

    def lexicon(lengths, signs):
        words = ["".join(draw.choices(signs, k=length)) for length in lengths]
        return Lexicon.of(words + [word[:-1] + signs[0] for word in words[:7]])  # Shared prefixes.

    coded = encode(Problem(lexicon(lost_lengths, "ABC"), lexicon(known_lengths, "abcdefgh")))
    relation = np.random.default_rng(0).random((4, 9)) < 0.35
    expected = [[plain_distance(u, v, relation) for v in words_of(coded.known)] for u in words_of(coded.lost)]
    rows = np.arange(len(expected))

    assert edit_distances(coded.lost, rows, coded.known, relation).tolist() == expected
    assert edit_distances(coded.lost, rows[::-1].copy(), coded.known, relation).tolist() == expected[::-1]


@pytest.mark.parametrize("seed", range(5))
def test_an_alignment_spends_the_least_cost_of_the_closest_variants(seed):
    task, alphabet = random_task(seed, 8, 8)
    table, relation = plain_costs(task, alphabet), task.relation(alphabet)
    uses = np.random.default_rng(seed).integers(0, 50, np.add(relation.shape, 1)).astype(float)

    found = align(task, Pairs(*np.array(list(table), np.int64).T.copy()), step_prices(task, alphabet, uses))

    assert found.cost == pytest.approx(list(table.values()))
    for row, column, edits, steps in zip(found.rows, found.columns, found.edits, found.steps, strict=True):
        signs, letters = iter(words_of(task.coded.lost)[row]), iter(words_of(task.coded.known)[column])
        columns = [
            (None if step == "-" else next(signs), None if step == "0" else next(letters))
            for step in steps.tobytes().decode().rstrip("\0")
        ]
        assert [*signs, *letters] == []
        assert sum(None in column or not relation[column] for column in columns) == edits


@pytest.mark.parametrize("strip_cells", [costs.STRIP_CELLS, 100])
@pytest.mark.parametrize("seed", range(4))
def test_linking_always_takes_a_cheapest_free_pair(seed, strip_cells, monkeypatch):
    monkeypatch.setattr(costs, "STRIP_CELLS", strip_cells)
    task, alphabet = random_task(seed, 20 + 4 * seed, 26, tau=0.8, rejects=60)
    table = plain_costs(task, alphabet)

    linked = listed(Costs(task, alphabet, Monitor()).link())

    assert len(linked) == task.wanted
    for u, v in sorted(linked, key=table.get):
        assert table[u, v] == pytest.approx(min(table.values()))
        table = {pair: cost for pair, cost in table.items() if pair[0] != u and pair[1] != v}


def test_the_nearest_entries_are_the_ten_cheapest(monkeypatch):
    monkeypatch.setattr(costs, "STRIP_CELLS", 1000)
    task, alphabet = random_task(0, 12, 300, rejects=400)
    table = plain_costs(task, alphabet)

    nearest = listed(Pairs.distinct(Costs(task, alphabet, Monitor()).nearest(task.rows)))

    for entry in task.entries:
        found, best = (sorted(table[p] for p in pairs if p[0] == entry)[:10] for pairs in (nearest, table))
        assert found == pytest.approx(best)


@pytest.mark.parametrize(
    ("lost", "known", "tau"), [(4, 6, 1), (6, 4, 1), (5, 5, 0.6), (4, 6, 0.5), (6, 4, 0.25)]
)
@pytest.mark.parametrize("seed", range(3))
def test_no_matching_is_cheaper_than_the_exact_one(seed, lost, known, tau):
    task, alphabet = random_task(seed, lost, known, tau, rejects=3)
    table = plain_costs(task, alphabet)
    least = min(
        sum(table.get(pair, np.inf) for pair in zip(us, vs, strict=True))
        for us in combinations(range(lost), task.wanted)
        for vs in permutations(range(known), task.wanted)
    )

    pairs = listed(exact.match_exactly(Costs(task, alphabet, Monitor()), step_prices(task, alphabet, None)))

    assert len(pairs) == task.wanted
    assert sum(map(table.get, pairs)) == pytest.approx(least)


def test_matching_among_the_nearest_improves_on_linking(monkeypatch):
    monkeypatch.setattr(exact, "DENSE_CELLS", 0)
    monkeypatch.setattr(exact, "BLOCK_ENTRIES", 25)
    task, alphabet = random_task(0, 60, 60, rejects=100)
    linked, matched = (next(descend(task, alphabet, Monitor(), exact=way)) for way in (False, True))

    assert matched.objective < linked.objective
    assert len(set(matched.pairs.lost)) == len(set(matched.pairs.known)) == task.wanted
    assert not task.coded.constraints.rejects & set(listed(matched.pairs))


@pytest.mark.parametrize("seed", range(12))
def test_no_exact_step_raises_the_objective(seed):
    draw = random.Random(seed)
    planted = plant(40, draw.randint(30, 50), signs=draw.randint(6, 14), noise=0.2, variants=0.2, seed=seed)
    (pinned, _), (banned, value), *_ = planted.alphabet
    decisions = [
        Decision(Kind.PIN, pinned, value),
        Decision(Kind.BAN, banned, value),
        Decision(Kind.CONFIRM, planted.gold[0][0], planted.gold[1][1]),
        Decision(Kind.REJECT, *planted.gold[2]),
    ]
    task = Task.of(encode(planted.deciding(*decisions[: seed % 5])), draw.choice([0.5, 0.8, 1]))

    steps = descend(task, starts.uniform(task, np.random.default_rng(seed)), Monitor(), exact=True)
    objectives = [state.objective for state in islice(steps, 30)]

    assert objectives[-1] < objectives[0]
    assert all(later <= earlier + 1e-6 for earlier, later in pairwise(objectives))
