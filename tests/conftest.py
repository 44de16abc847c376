import shutil
from pathlib import Path

import pytest

import decipher_tui  # noqa: F401  Ahead of numpy, whose threads it limits.
from tests.corpora import NOISY, documents, write_corpus
from tests.projects import make_project, output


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
