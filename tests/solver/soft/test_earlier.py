import json
from dataclasses import replace

import pytest

from solver import Decision, Kind, Lexicon, solve
from solver.soft import constants, refinement
from solver.solution import SHORTLISTS
from tests.solver.planted import plant

PLANTED = plant(700, cognates=0.6)


@pytest.fixture(scope="module")
def memory():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "RECALLED_PAIRS", 0)
        return json.loads(json.dumps(solve(PLANTED.problem).memory))


@pytest.fixture
def searched(monkeypatch):
    """The lost entries that went through the all-pairs kernel against the real list."""
    texts, shortlist = set(), refinement.shortlist

    def noting(model, weights, entries, *rest, **options):
        if model.lists.known.codes is model.channel.contexts.of_words:
            texts.update(model.lists.words.texts[entries])
        return shortlist(model, weights, entries, *rest, **options)

    monkeypatch.setattr(refinement, "shortlist", noting)
    return texts


def pairs(solution):
    return {pair[:2] for pair in solution.pairs}


def test_a_pin_of_the_value_found_needs_no_search_and_gives_the_pairs_of_a_full_rerun(memory, searched):
    problem = PLANTED.deciding(Decision(Kind.PIN, *PLANTED.alphabet[0], after_run=True))
    quick = solve(problem, resume=memory)
    assert not searched
    assert quick.memory[SHORTLISTS] == memory[SHORTLISTS]
    full = solve(problem, resume=memory | {SHORTLISTS: None})
    assert len(pairs(quick) ^ pairs(full)) <= 0.02 * len(pairs(full))


def test_the_words_of_a_banned_value_and_of_a_rejected_pair_are_searched_anew(memory, searched):
    sign, value = PLANTED.alphabet[-1]
    word, partner = next(pair for pair in PLANTED.gold if sign not in pair[0])
    decisions = (Kind.BAN, sign, value), (Kind.REJECT, word, partner)
    found = solve(PLANTED.deciding(*(Decision(*each, after_run=True) for each in decisions)), resume=memory)
    words = PLANTED.problem.lost.by_text.keys()
    assert {word, *(each for each in words if sign in each)} <= searched < words
    assert (word, partner) not in pairs(found)


def test_shortlists_of_other_words_are_not_used(memory, searched):
    problem = replace(PLANTED.problem, known=Lexicon(PLANTED.problem.known.entries[1:]))
    solve(problem, resume=memory)
    assert searched == problem.lost.by_text.keys()
