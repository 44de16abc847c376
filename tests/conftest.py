import shutil
from pathlib import Path

import pytest

import decipher_tui  # noqa: F401  Ahead of numpy, whose threads it limits.
from decipher_tui.workbench import projects
from solver import Candidate, Entry, Lexicon, Mapping, Solution
from store import words
from store.gold import add_gold
from tests.corpora import NOISY, documents, write_corpus
from tests.projects import EDITION, make_project, output, save_run, save_text


@pytest.fixture
def benchmark_data():
    """The public benchmarks, which are kept outside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the benchmark data is not beside the project")
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep the list of recent projects and the demos out of the real home folder."""
    monkeypatch.setenv("DECIPHER_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def corpus_folder(tmp_path_factory):
    """The corpora and the alphabet of `NOISY`, and a project that has been solved without the corpora."""
    folder = tmp_path_factory.mktemp("corpora")
    for side in ("lost", "known"):
        write_corpus(folder / f"{side}.jsonl", documents(NOISY, side))
    (folder / "values.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in NOISY.alphabet), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECIPHER_HOME", str(folder))
        lists = NOISY.problem.lost.by_text, NOISY.problem.known.by_text
        path = make_project(folder / "noisy.decipher", *lists, NOISY.gold)
        output("solve", path, "--values", folder / "values.tsv", "--restarts", 2, "--threads", 1)
    return folder


@pytest.fixture
def noisy(corpus_folder, tmp_path):
    """A copy of that project."""
    return Path(shutil.copy(corpus_folder / "noisy.decipher", tmp_path))


@pytest.fixture
def alone(tmp_path):
    """A small edition, with no known language."""
    (tmp_path / "edition.tsv").write_text(EDITION, "utf-8")
    output("new", tmp_path / "alone.decipher", "--lost", tmp_path / "edition.tsv")
    return tmp_path / "alone.decipher"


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
