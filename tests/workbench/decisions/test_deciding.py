import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from solver import DecipherError, Decision, Entry, Kind, Lexicon, Solution
from solver.decisions import Contradiction
from store import decision_log, runs, words
from tests.projects import QUICK, make_project, save_run


def said(text, note=""):
    kind, *rest = text.split(" ", 2)
    return Decision(Kind(kind), *rest, note=note)


def decide(bench, *texts, **options):
    return deciding.decide(bench, *map(said, texts), **options)


def active(bench):
    return [str(decision) for decision in bench.decisions().active]


@pytest.fixture
def bench(tmp_path):
    path = make_project(tmp_path / "p.decipher", lost=["abc", "cab", "ba|bb", "d", "é|ca", "ca|cc"])
    with projects.open_project(path) as bench:
        yield bench


def test_what_is_typed_is_saved_in_one_form(bench):
    decide(bench, "pin e\u0301 x y", "confirm bb yx", "name a star")
    decide(bench, "ban star z", "ignore cab")
    assert active(bench) == ["pin é xy", "confirm ba|bb yx", "name a star", "ban a z", "ignore cab"]
    assert bench.decisions().active[-1].target == "lost"
    assert not decide(bench, "pin é xy")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pin q x", "“q” is not a sign"),
        ("pin \udcff x", "is not a sign"),
        ("pin a xyzx", "not one to three letters"),
        ("confirm abc nothing", "not an entry of the known list"),
        ("confirm ca xyz", "could mean “ca.cc” or “é.ca”"),
        ("ignore d", "ambiguous"),
        ("ignore nothing", "neither a sign nor an entry"),
        ("ban a x", "“pin a x” and “ban a x”"),
        ("ignore a", "“ignore a” and “pin a x”"),
        ("lock c", "needs a pinned value"),
        ("merge b b", "with itself"),
    ],
)
def test_a_refusal_changes_nothing(bench, text, message):
    decide(bench, "pin a x")
    with pytest.raises(DecipherError, match=message):
        decide(bench, "pin b y", text)
    assert active(bench) == ["pin a x"]
    assert decision_log.length(bench.file) == 1


def test_replacing_clears_what_is_in_the_way_in_the_same_step(bench):
    decide(bench, "pin a x", "lock a", "confirm abc xyz", "pin b y")
    decide(bench, "ban a x", "confirm abc zxy", replace=True)
    assert active(bench) == ["pin b y", "ban a x", "confirm abc zxy"]
    deciding.undo(bench)
    assert active(bench) == ["pin a x", "lock a", "confirm abc xyz", "pin b y"]


def test_replacing_does_not_choose_between_two_earlier_decisions(bench):
    decide(bench, "pin a x", "ban b x")
    with pytest.raises(Contradiction):
        decide(bench, "merge a b", replace=True)


def test_a_lock_goes_with_the_last_pin_unless_another_takes_its_place(bench):
    decide(bench, "pin a x", "pin a y", "lock a")
    deciding.clear(bench, said("pin a x"))
    decide(bench, "pin a z", clearing=[said("pin a y")])
    assert active(bench) == ["lock a", "pin a z"]
    deciding.clear(bench, said("pin a z"))
    assert decision_log.decisions(bench.file) == []


def test_a_merge_has_no_direction(bench):
    decide(bench, "merge a b")
    assert not decide(bench, "merge b a")
    assert deciding.about(bench, "b", "a") == [said("merge a b")]


def test_a_sign_has_one_name_and_one_note(bench):
    deciding.decide(bench, said("name a star"), said("note a sign", "first"))
    deciding.decide(bench, said("name a axe"), said("note a sign", "second"))
    assert {(str(d), d.note) for d in bench.decisions().active} == {("name a axe", ""), ("note a", "second")}
    assert bench.problem().decisions == []
    decide(bench, "name a", "note a sign")
    assert active(bench) == []


def test_decisions_remember_whether_a_result_came_before_them(bench):
    runs.end(bench.file, runs.begin(bench.file, QUICK, [], {}), runs.State.STOPPED)
    decide(bench, "pin a x")
    deciding.undo(bench)
    save_run(bench, Solution(0, [], []))
    deciding.redo(bench)
    deciding.decide(bench, said("pin a x", "a later note"), said("pin b y"))
    deciding.undo(bench)
    deciding.redo(bench)
    assert [decision.after_run for decision in bench.problem().decisions] == [False, True]


def test_decisions_sleep_while_they_do_not_fit_the_words(bench):
    decide(bench, "pin a z", "lock a", "pin b x", "confirm abc xyz")
    known = bench.lexicon("known")
    resplit = Lexicon([Entry("xyz", (("x", "yz"),)), Entry("zxy", (("zx", "y"),))])
    words.save_lexicon(bench.file, "known", resplit)
    assert list(bench.decisions().dormant) == [said("pin a z"), said("lock a")]
    assert bench.problem().decisions == [said("pin b x"), said("confirm abc xyz")]
    decide(bench, "ban c y")
    words.save_lexicon(bench.file, "known", known)
    assert active(bench) == ["pin a z", "lock a", "pin b x", "confirm abc xyz", "ban c y"]


def test_a_decision_that_wakes_into_a_contradiction_blocks_nothing(bench):
    lost = bench.lexicon("lost")
    decide(bench, "merge a b", "ban b x")
    words.save_lexicon(bench.file, "lost", Lexicon.of(["ac"]))
    decide(bench, "pin a x")
    words.save_lexicon(bench.file, "lost", lost)
    assert "both pinned and banned" in bench.decisions().dormant[said("ban b x")]
    decide(bench, "pin c z")
    assert len(bench.problem().decisions) == 3


class Model:
    """Whole states in a list, with a cursor, and the rules of the decisions in play spelled out."""

    def __init__(self):
        self.states, self.at = [{}], 0

    @property
    def now(self):
        return self.states[self.at]

    def move(self, by):
        if not 0 <= self.at + by < len(self.states):
            return False
        self.at += by
        return True

    def clear(self, decision):
        return decision in self.now and self._become({d: n for d, n in self.now.items() if d != decision})

    def decide(self, decision, replace):
        opposite = {"pin": "ban", "ban": "pin", "confirm": "reject", "reject": "confirm"}.get(decision.kind)
        rivals = {
            other
            for other in self.now
            if other.subject == decision.subject
            and other.kind == (opposite if other.target == decision.target else "confirm")
            and (other.target == decision.target or decision.kind == "confirm")
        }
        if (rivals and not replace) or (decision.kind == "lock" and not self._pinned(self.now, decision)):
            return False
        kept = {other: note for other, note in self.now.items() if other not in rivals}
        return self._become(kept | {decision: decision.note or kept.get(decision, "")})

    def _become(self, state):
        state = {d: note for d, note in state.items() if d.kind != "lock" or self._pinned(state, d)}
        if state != self.now:
            self.states[self.at + 1 :] = [state]
            self.at += 1
        return True

    @staticmethod
    def _pinned(state, lock):
        return any((other.kind, other.subject) == ("pin", lock.subject) for other in state)


IN_PLAY = ["pin a x", "pin a y", "ban a x", "lock a", "confirm abc xyz", "confirm abc yx", "reject abc xyz"]
ACTIONS = st.tuples(
    st.sampled_from(["decide", "replace", "decide", "clear", "undo", "undo", "redo", "reopen"]),
    st.builds(said, st.sampled_from(IN_PLAY), st.sampled_from(["", "", "why", "because"])),
)


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(st.lists(ACTIONS, min_size=15, max_size=40))
def test_any_sequence_of_decisions_undos_and_redos_agrees_with_a_simple_model(actions):
    with tempfile.TemporaryDirectory() as folder:
        path = make_project(Path(folder, "p.decipher"))
        bench, model, logged = projects.open_project(path), Model(), []
        for action, decision in actions:
            allowed = True
            try:
                if action == "reopen":
                    bench.close()
                    bench = projects.open_project(path)
                elif action in ("undo", "redo"):
                    allowed = model.move(-1 if action == "undo" else 1)
                    getattr(deciding, action)(bench)
                elif action == "clear":
                    allowed = model.clear(decision)
                    deciding.clear(bench, decision)
                else:
                    allowed = model.decide(decision, action == "replace")
                    deciding.decide(bench, decision, replace=action == "replace")
            except DecipherError:
                assert not allowed
            else:
                assert allowed
            assert {decision: decision.note for decision in decision_log.decisions(bench.file)} == model.now
            earlier, logged = logged, bench.file.rows("select * from changes")
            assert logged[: len(earlier)] == earlier
        bench.close()
