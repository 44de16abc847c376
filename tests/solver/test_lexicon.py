import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import (
    Candidate,
    DecipherError,
    Decision,
    Entry,
    Kind,
    Lexicon,
    Problem,
    Settings,
    alignment,
    solve,
)
from solver.coding import encode
from solver.decoding import _with_ignored
from solver.lexicon import letters_of, spell


@given(st.lists(st.text("ts∅", min_size=1, max_size=3), min_size=1), st.data())
def test_every_value_reads_back_as_it_was_spelt(letters, data):
    value = tuple(data.draw(st.lists(st.sampled_from(letters), max_size=3)))
    assert letters_of(spell(value, letters), letters) == value


@pytest.mark.parametrize("text", ["", "q", "tata", "t a t a", "t ∅", "t" * 10_000])
def test_other_text_is_no_value(text):
    assert letters_of(text, {"t", "a"}) is None


@pytest.mark.parametrize(("value", "length"), [("∅", 0), ("xyz", 3)])
def test_silent_and_long_pins_are_coded_and_the_matcher_refuses_them(value, length):
    problem = Problem(Lexicon.of(["ab"]), Lexicon.of(["xyz"]), [Decision(Kind.PIN, "a", value)])
    assert [len(letters) for _, letters in encode(problem).constraints.pins] == [length]
    with pytest.raises(DecipherError, match=f"cannot obey “pin a {value}”"):
        solve(problem, Settings("matcher"))


def test_a_pair_falls_into_its_parts():
    lost = Entry("o-ti-ri-po-de-qe", (("o", "ti", "ri", "po", "de", "qe"),))
    known = Entry("τριπους", (tuple("τριπους"),))
    pair = Candidate(lost.text, known.text, 1, 0, 1, True, "<032>>..")
    assert pair.parts(lost, known).written(lost, known) == ["o", "ti-ri-po", "de-qe", "τριπο", "υς"]
    assert [(sign, "".join(letters)) for sign, letters in alignment(pair, lost, known)] == [
        ("o", ""), ("ti", ""), ("ri", "τρι"), ("po", "πο"), ("de", ""), ("qe", ""), ("", "υ"), ("", "ς"),
    ]  # fmt: skip
    assert pair._replace(steps="<1").parts(lost, known).stem == lost.variants[0]


@pytest.mark.parametrize(("word", "whole"), [("*abc*", "<<1->>."), ("a*b*c", "<010->.")])
def test_an_ignored_sign_joins_the_affix_that_it_stands_in(word, whole):
    assert _with_ignored("<1->.", tuple(word), "*") == whole
