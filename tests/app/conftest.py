import pytest

from decipher_tui.app.words import import_screen
from decipher_tui.workbench import projects
from decipher_tui.workbench.runs import solving
from solver import Candidate, Entry, Lexicon, Mapping, Solution
from store import words
from store.gold import add_gold
from tests.projects import QUICK, make_cipher, save_run, save_text


@pytest.fixture(autouse=True)
def quiet_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A warm-up would still be compiling when the next test begins.
    monkeypatch.setattr(solving, "warm_up", lambda method: None)
    monkeypatch.setattr(import_screen, "_TYPING_PAUSE", 0.05)


@pytest.fixture
def cipher(tmp_path):
    """A project that has been solved once."""
    path = make_cipher(tmp_path / "cipher.decipher")
    with projects.open_project(path) as bench:
        solving.solve(bench, QUICK)
    return path


@pytest.fixture
def tablets(tmp_path):
    """A syllabary with a result that the test chose: 𐀞𐀵 is sure, 𐀵𐀒 doubtful, and 𐀀𐀒 unmatched."""
    path = tmp_path / "tablets.decipher"
    glosses = {"pato": "floor", "toko": "interest", "topo": "place", "ako": "cure"}
    known = Lexicon([Entry(word, (tuple(word),), (gloss,)) for word, gloss in glosses.items()])
    with projects.creating(path) as bench:
        words.save_lexicon(bench.file, "lost", Lexicon.of(["𐀞𐀵", "𐀵𐀒", "𐀀𐀒"]))
        words.save_lexicon(bench.file, "known", known)
        add_gold(bench.file, [("𐀞𐀵", "pato"), ("𐀵𐀒", "toko")])
        lines = [("KN 1", "𐀞𐀵 𐀀𐀒"), ("KN 2", "𐀵𐀒"), ("PY 3", "𐀀𐀒 𐀞𐀵")]
        save_text(bench, lines)
        mappings = [
            Mapping("𐀵", "to", 2, 0.99, True),
            Mapping("𐀒", "po", 1, 0.5, True),
            Mapping("𐀒", "ko", 0.8, 0.4, False),
            Mapping("𐀞", "pa", 1, 0.95, True),
            Mapping("𐀀", "a", 0.3, 0.3, True),
        ]
        candidates = [
            Candidate("𐀞𐀵", "pato", 1, 9, 0.99, True, "22"),
            Candidate("𐀵𐀒", "topo", 1, 4, 0.55, True, "22"),
            Candidate("𐀵𐀒", "toko", 2, 3, 0.4, False, "22"),
            Candidate("𐀀𐀒", "ako", 1, 1, 0.2, False, "12"),
        ]
        save_run(bench, Solution(12.5, mappings, candidates, "syllabary"))
    return path
