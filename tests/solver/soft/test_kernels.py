"""The kernels of `soft`, against plain references."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from solver import Lexicon, Problem, Settings
from solver.coding import encode
from solver.competition import compete
from solver.jit import threads
from solver.progress import Monitor
from solver.soft import constants
from solver.soft import shortlist as shortlists
from solver.soft.channel import ONE, THREE, TWO
from solver.soft.keys import KeySearch, View
from solver.soft.model import Model, pair_up
from solver.soft.shortlist import Effort, Sampling, shortlist
from solver.soft.task import Task
from solver.vowels import find_vowels
from tests.solver.planted import plant

EFFORT = Effort(Monitor())


def random_model(problem, *, coarse=True, triples=frozenset(), vector=False):
    """The `vector` pass does without the pairing of endings, and the fluency of silent signs."""
    task, random = Task(encode(problem), Settings()), np.random.default_rng(1)
    channel = task.coarse("syllabary").channel if coarse else task.full_channel("syllabary", triples)
    counts = channel.chance_counts(500)
    counts *= random.lognormal(0, 1.5, counts.shape)
    lists = pair_up(channel, task.lost.backgrounds[0], task.morphology)
    if vector:
        lists = replace(lists, fluency=np.ones_like(lists.fluency))
    else:
        lists = replace(lists, pairing=random.lognormal(0, 1, lists.pairing.shape).astype(np.float32))
    return Model(lists, channel.fit(counts, channel.prior_for(counts), channel.blank(), 3))


def paths(model, row, column, *, fluent=True):
    """Every way to write the known word as the lost one: (odds, steps, outcomes used, prefix, endings)."""
    lists, emissions, codes = model.lists, model.emissions.astype(float), model.channel.codes
    lost, known, drop = lists.lost, lists.known, model.emissions.shape[1] - 1
    signs, contexts = lost.codes[row, : lost.lengths[row]], known.codes[column, : known.lengths[column] + 1]
    n, m = len(signs), len(contexts) - 1

    @cache
    def onward(i, j):
        endings = lost.endings[row, i], known.endings[column, j]
        stop = float(lost.stops[row, i]) * known.stops[column, j] * lists.pairing[endings]
        whole = ((contexts[j], drop),) * (j == m)
        ways = [(stop * (emissions[whole[0]] if whole else 1), ">" * (n - i) + "." * (m - j), whole, endings)]
        moves = [("-", drop, 0, 1)] * (j < m)
        if i < n:
            moves += [(str(k), k * codes + signs[i], 1, k) for k in range(drop // codes) if j + k <= m]
        for step, outcome, down, across in moves:
            gain = emissions[contexts[j], outcome] * (lists.fluency[row, i] if step == "0" and fluent else 1)
            ways += [
                (gain * odds, step + steps, ((contexts[j], outcome), *used), ends)
                for odds, steps, used, ends in onward(i + down, j + across)
            ]
        return [way for way in ways if way[0]]

    return [
        (start * odds, "<" * i + steps, used, lost.prefixes[row, i], ends)
        for i, start in enumerate(lost.starts[row, : n + 1].tolist())
        for odds, steps, used, ends in onward(i, 0)
        if start
    ]


def all_pairs(model):
    return np.indices((len(model.lists.lost.codes), len(model.lists.known.codes)), np.int32).reshape(2, -1)


@pytest.fixture(scope="module")
def tiny():
    lost = Lexicon.of(["ab", "bca", "c?", "aabc", "b"])
    return Problem(Lexicon(lost.entries, illegible=frozenset("?")), Lexicon.of(["xy", "z", "yzx", "xxzy"]))


def triples_of(problem):
    return frozenset(tuple(word[:3]) for word in encode(problem).known.codes.tolist() if min(word[:3]) >= 0)


@pytest.mark.parametrize(("coarse", "long"), [(True, False), (False, False), (False, True)])
def test_odds_and_counts_sum_over_every_alignment(tiny, coarse, long):
    model = random_model(tiny, coarse=coarse, triples=triples_of(tiny) if long else frozenset())
    rows, columns = all_pairs(model)
    weights = np.linspace(0.1, 1, len(rows))
    found = model.counts(rows, columns, weights)
    odds, (emissions, endings, prefixes) = [], (np.zeros(each.shape) for each in found[:3])
    for row, column, weight in zip(rows, columns, weights, strict=True):
        ways = paths(model, row, column)
        odds.append(sum(way[0] for way in ways))
        for chance, _, used, prefix, ends in ways:
            for table, cell in (*((emissions, cell) for cell in used), (prefixes, prefix), (endings, ends)):
                table[cell] += weight * chance / odds[-1]
    assert model.odds(rows, columns) * model.lists.background[rows] == pytest.approx(odds, rel=1e-5)
    for ours, plain in zip(found[:3], (emissions, endings, prefixes), strict=True):
        assert ours == pytest.approx(plain, abs=1e-4)
    assert emissions[:, model.channel.kinds == THREE].any() == long
    assert prefixes[2:].any() and endings[2:, 2:].any()


def test_held_out_odds_lack_each_family_s_own_counts_and_no_other_s(tiny):
    model, families = random_model(tiny), np.array([1, 0, 1, 2, 3])
    rows, columns = (part.reshape(5, 4) for part in all_pairs(model))
    weights = np.random.default_rng(0).random(rows.shape)
    counts, prior = model.channel.chance_counts(20), model.channel.prior_counts
    values, expected = np.isin(model.channel.kinds, (ONE, TWO)), []
    for entry, family in enumerate(families):
        lessons = (each[families == family].ravel() for each in (rows, columns, weights))
        own = np.minimum(model.counts(*lessons).emissions, counts) * values
        rest = replace(model, emissions=model.emissions * (1 - own / (counts + prior)))
        expected.append(rest.odds(rows[entry], columns[entry]))
    odds = model.held_out_odds(counts, rows, columns, (rows, columns, weights), families)
    assert odds == pytest.approx(np.array(expected), rel=1e-4)
    assert odds.sum() < 0.9 * model.odds(rows.ravel(), columns.ravel()).sum()


def test_signs_lean_toward_the_letters_that_are_used_as_they_are():
    words = ["taa", "tab", "tba", "taaa", "tac"]
    task = Task(encode(Problem(Lexicon.of(word.upper() for word in words), Lexicon.of(words))), Settings())
    lost, known = task.coded.lost.signs, task.coded.known.signs
    assert [lost[sign] for sign in task.leanings.argmax(axis=1)[: len(known)]] == [*map(str.upper, known)]


def test_the_alignment_is_a_likeliest_one(tiny):
    model = random_model(tiny, coarse=False, triples=triples_of(tiny))
    rows, columns = all_pairs(model)
    for row, column, steps in zip(rows, columns, model.alignments(rows, columns), strict=True):
        ways = {way: odds for odds, way, *_ in paths(model, row, column, fluent=False)}
        assert ways[steps.tobytes().rstrip(b"\0").decode()] == pytest.approx(max(ways.values()))


def test_a_fitted_table_holds_probabilities(tiny):
    model = random_model(tiny, coarse=False)
    emissions, codes = model.emissions, model.channel.codes
    by_kind = emissions[:, :-1].reshape(len(emissions), -1, codes)
    shares = by_kind[..., :-1] @ model.channel.frequencies[: codes - 1]
    assert shares.sum(axis=1) + emissions[:, -1] == pytest.approx(1, abs=1e-5)
    assert by_kind[..., -1] == pytest.approx(shares, abs=1e-5)  # The illegible sign may be any.


def odds_by_entry(model):
    lost, known = model.channel.coded.lost, model.channel.coded.known
    rows, columns = all_pairs(model)
    best = np.zeros((len(lost.entries), len(known.entries)))
    np.maximum.at(best, (lost.entry[rows], known.entry[columns]), model.odds(rows, columns))
    return best


@pytest.mark.parametrize(
    ("length", "count", "long"), [((1, 7), 1, False), ((3, 9), 3, True), ((15, 20), 1, False)]
)
def test_the_vector_pass_keeps_each_entry_s_best(length, count, long):
    problem = plant(70, 90, length=length, variants=0.3).problem
    model = random_model(problem, coarse=not long, triples=triples_of(problem) if long else (), vector=True)
    weights = np.random.default_rng(0).lognormal(0, 1, 90)
    with threads(count) as spread:
        found = shortlist(model, weights, np.arange(70), 6, Effort(Monitor(), spread, count))
    exact = odds_by_entry(model)
    assert found.odds * weights[found.known] == pytest.approx(-np.sort(-exact * weights)[:, :6], rel=1e-3)
    assert found.odds == pytest.approx(np.take_along_axis(exact, found.known, axis=1), rel=1e-3)


def test_very_long_lists_go_in_chunks_to_the_same_result(monkeypatch):
    model, entries = random_model(plant(120, 90, variants=0.3).problem, vector=True), np.arange(0, 120, 2)
    monkeypatch.setattr(shortlists, "_CHUNK_PAIRS", 1)
    monkeypatch.setattr(shortlists, "_LEAST_CHUNK", 7)
    shares = []
    found = shortlist(model, np.ones(90), entries, 4, EFFORT, on_progress=shares.append)
    assert len(shares) > 5 and shares[-1] == 1
    assert found.odds == pytest.approx(-np.sort(-odds_by_entry(model)[entries])[:, :4], rel=1e-3)


def test_the_beam_gives_up_only_hopeless_pairs():
    planted = plant(150, 600, noise=0.1)
    task = Task(encode(planted.problem), Settings())
    lists, values = (
        task.coarse("alphabet", stems=True),
        [task.coded.mapping(*each) for each in planted.alphabet],
    )
    counts = lists.channel.from_tally(task.even_tally(values, "alphabet"))
    emissions = lists.channel.fit(counts, lists.channel.prior_for(counts), lists.channel.blank(), 3)
    model = Model(replace(lists, fluency=np.ones_like(lists.fluency)), emissions)
    exact = odds_by_entry(model)
    found = shortlist(model, np.ones(600), np.arange(150), 3, EFFORT, beam=constants.BEAM)
    theirs, likely = np.take_along_axis(exact, found.known, axis=1), exact.max(axis=1) > 600
    assert (found.odds <= theirs * 1.001).all() and (found.odds < theirs * 0.99).any()
    assert likely.sum() > 80
    assert np.mean(found.known[likely, 0] == exact.argmax(axis=1)[likely]) > 0.97


def test_the_annealer_s_key_has_the_score_it_says_and_no_move_improves_it():
    task = Task(encode(plant(300, signs=8).problem), Settings())
    search = KeySearch(task.coded, task.letters, View("letters", "letter", "whole"))
    found = search.find([], np.random.default_rng(0))
    text, (scores, frequencies), units = search._text, search._language, search._spelt[0].tolist()
    expected = frequencies * text.uses.sum()

    def score(key):
        uses = np.bincount(key, text.uses, len(units) + 1)[:-1]
        misfit = uses * np.log(np.maximum(uses, 1e-9) / expected) - uses + expected
        first, second, third = np.append(key, len(units) + 1)[text.signs].T
        return text.counts @ scores[2, first, second, third] - constants.FREQUENCY_WEIGHT * misfit.sum()

    key = [[*units, [-1, -1]].index(unit) for unit in found.units.tolist()]
    assert found.score == pytest.approx(score(key), rel=1e-4)
    moves = ([*key[:sign], unit, *key[sign + 1 :]] for sign in range(8) for unit in range(len(units) + 1))
    assert max(map(score, moves)) == pytest.approx(score(key))


def test_a_sample_stands_for_all_the_pairs():
    model = random_model(plant(20, 300).problem, vector=True)
    total = odds_by_entry(model).sum(axis=1)
    sampling = Sampling(np.random.default_rng(0), bar=float(total.min()) / 10)
    samples = [
        shortlist(model, np.ones(300), np.arange(20), 5, EFFORT, sampling=sampling) for _ in range(300)
    ]
    totals = [np.sum(sample.odds * sample.multiples, axis=1) for sample in samples]
    assert np.mean(totals, axis=0) == pytest.approx(total, rel=0.12)


def test_competition_is_exact_where_claims_form_no_loop():
    odds = np.array([[5.0, 2.0], [30.0, 0.0], [1.0, 4.0], [7.0, 0.0]])
    known = np.array([[0, 1], [0, 0], [1, 2], [0, 0]])
    exact, total, sharing = np.zeros(odds.shape), 0.0, 0.1
    for choice in product([None, 0, 1], repeat=len(odds)):
        cells = [(lost, place) for lost, place in enumerate(choice) if place is not None]
        weight = np.prod([odds[cell] for cell in cells]) * sharing ** (
            len(cells) - len({known[c] for c in cells})
        )
        total += weight
        for cell in cells:
            exact[cell] += weight
    assert compete(odds, known, 3, 20, sharing) == pytest.approx(exact / total)


def test_vowels_are_found_from_alternation():
    words = ["".join(letters) for letters in product("ptkmns", "aiu", "ptkmns", "aiu")]
    assert find_vowels(words) == set("aiu")
    assert find_vowels(["a", "b"]) == set()


def test_rare_vowels_do_not_turn_the_consonants_into_vowels():
    words = ["".join(letters) for letters in product("ptkmns", "aiu", "ptkmns", "aiu")]
    assert find_vowels([*words, "pātī", "kūmē", "nōsã"]) == set("aiuāīūēōã")
