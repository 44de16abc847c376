from pathlib import Path

import pytest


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
