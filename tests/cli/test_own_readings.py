import pytest

from decipher_tui.workbench import projects
from solver import Decision, Kind, Lexicon, Problem, Settings
from solver.coding import encode
from solver.spelling import by_sound
from tests.projects import CIPHER, decisions, make_project, output, random_words, refusal

GREEK = Lexicon.of(["αναξ", "κορος", "λυρα"])


@pytest.fixture
def project(tmp_path):
    """Greek letters for Latin ones, but for ϟ, which only a place name has."""
    known = random_words(80)
    return make_project(tmp_path / "p.decipher", [*(w.translate(CIPHER) for w in known), "ϟαβυλ"], known)


def pins(*made):
    coded = encode(Problem(Lexicon.of(["ABC"]), GREEK, made))
    return {"".join(coded.known.signs[letter] for letter in value) for _, value in coded.constraints.pins}


def test_a_letter_of_ones_own_needs_saying_so_and_is_undone_with_its_pin(project):
    assert "--own" in refusal("pin", project, "ϟ", "qa")
    output("pin", project, "ϟ", "qa", "--own")
    assert decisions(project) == ["letter q", "pin ϟ qa"]
    output("solve", project, "--restarts", 1, "--threads", 1)
    assert "ϟ\tqa\t0\tpinned" in output("export", project, "signs")
    output("undo", project)
    assert decisions(project) == []


def test_a_pin_teaches_what_the_dictionary_can_write_of_it():
    pin = Decision(Kind.PIN, "A", "ϝα")
    assert pins(Decision(Kind.LETTER, "ϝ"), pin) == {"α"}
    assert pins(Decision(Kind.WORD, "ϝαρ", "ϝ α ρ"), pin) == {"α", "ϝα"}


def test_a_word_of_ones_own_teaches_its_signs_and_stays_out_of_the_list(project):
    assert "--own" in refusal("confirm", project, "ϟαβυλ", "Qabul")
    output("confirm", project, "ϟαβυλ", "Qabul", "--own", "--gloss", "a town")
    output("solve", project, "--restarts", 1, "--threads", 1)
    with projects.open_project(project) as bench:
        assert ("ϟ", "Q") in {mapping[:2] for mapping in bench.solution().mappings}
        assert bench.known().by_text["Qabul"].glosses == ("a town",)
        assert "Qabul" not in bench.lexicon("known").by_text
        assert "Qabul" not in bench.problem().impartial().known.by_text


@pytest.mark.parametrize(
    ("value", "letters"), [("κο", "κο"), ("ko", "κο"), ("RA₂", "ρα"), ("ku", "κυ"), ("mo", None)]
)
def test_a_hunch_reaches_the_solver_in_the_known_letters(value, letters):
    problem = Problem(Lexicon.of(["ABC"]), GREEK, [Decision(Kind.HUNCH, "A", value)])
    assert problem.with_hunches(Settings()).hunches == ((("A", letters),) if letters else ())
    assert by_sound(value, problem.sounds) == (tuple(letters) if letters else None)
