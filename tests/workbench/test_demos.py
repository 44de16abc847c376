import pytest

from decipher_tui.demos import DEMOS
from decipher_tui.workbench import projects
from decipher_tui.workbench.demos import demo_project
from decipher_tui.workbench.runs import laws, solving
from decipher_tui.workbench.runs.evaluation import evaluate
from solver import Settings
from store.gold import gold_pairs


@pytest.mark.parametrize(("name", "cognates"), [("slavic", 240), ("katakana", 300)])
def test_a_demo_imports_whole_and_gives_no_answer_away(name, cognates):
    with projects.open_project(demo_project(DEMOS[name])) as bench:
        lost, known, gold = bench.lexicon("lost"), bench.lexicon("known"), gold_pairs(bench.file)

    assert (len(lost.entries), len(known.entries), len(gold)) == (300, 300, cognates)
    assert all(word in lost.by_text and cognate in known.by_text for word, cognate in gold)
    assert not any(entry.glosses for entry in lost.entries)
    assert lost.signs.keys().isdisjoint(known.signs)


def test_the_matcher_deciphers_the_slavic_demo():
    with projects.open_project(demo_project(DEMOS["slavic"])) as bench:
        solving.solve(bench, Settings("matcher", restarts=4))
        assert all(entry.glosses for entry in bench.lexicon("known").entries)
        assert evaluate(bench).words.accuracy > 0.85


def test_the_tablets_are_read_and_give_up_their_spelling_rules():
    with projects.open_project(demo_project(DEMOS["tablets"])) as bench:
        solving.solve(bench, Settings())
        assert evaluate(bench).alphabet > 0.85
        assert {"s > ∅ / _#", "l > r", "m > ∅ / _#", "g > c"} <= {str(law) for law in laws.laws(bench)[:6]}
