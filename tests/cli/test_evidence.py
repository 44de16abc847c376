import json
import shutil
import threading

import pytest

from decipher_tui.workbench import corpora, projects
from solver import Stopped
from store.waiting import attending
from tests.corpora import documents, write_corpus
from tests.projects import invoke, make_project, output, refusal
from tests.solver.planted import plant

PLANTED = plant(200, length=(3, 5), noise=0.25)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    for side in ("lost", "known"):
        write_corpus(folder / f"{side}.jsonl", documents(PLANTED, side))
    (folder / "values.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in PLANTED.alphabet), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECIPHER_HOME", str(folder))
        lists = PLANTED.problem.lost.by_text, PLANTED.problem.known.by_text
        path = make_project(folder / "solved.decipher", *lists, PLANTED.gold)
        output("solve", path, "--values", folder / "values.tsv", "--restarts", 2, "--threads", 1)
    return folder


@pytest.fixture
def project(folder, tmp_path):
    return shutil.copy(folder / "solved.decipher", tmp_path)


@pytest.fixture
def both(folder):
    return "--lost", folder / "lost.jsonl", "--known", folder / "known.jsonl"


def rows(*command):
    header, *lines = (line.split("\t") for line in output(*command).splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def right(found):
    return len(
        {(row["lost"], row["known"]) for row in found if row.get("rank", "1") == "1"} & {*PLANTED.gold}
    )


def test_corpora_improve_the_ranking_at_once_and_the_exports_after_a_rerun(project, both):
    before = right(rows("export", project, "candidates"))
    assert "45,000 tokens, 900 documents, 30 dates" in output("corpus", project, *both)
    assert "changed corpora" in invoke("export", project, "pairs").stderr
    assert right(rows("rank", project)) > before + 5
    output("solve", project, "--resume", "--threads", 1)
    assert right(rows("export", project, "candidates")) == right(rows("rank", project)) > before + 5


def test_a_ranking_without_corpora_says_what_it_left_out(project):
    assert "Left out: context, frequency, temporal, burstiness" in invoke("rank", project).stderr
    found = rows("rank", project, "--rescore", "rr", "--explain")
    assert len(found) == 2000
    for row in found:
        assert float(row["score"]) == pytest.approx(
            float(row["phonetic"]) / int(row["reverse_rank"]), abs=1e-4
        )


def test_the_ranking_of_an_earlier_run_is_as_stale_as_that_run(project):
    output("pin", project, *PLANTED.alphabet[0])
    output("solve", project, "--resume", "--threads", 1)
    assert "stale" not in invoke("rank", project).stderr
    assert "1 decision since run 1" in invoke("rank", project, "--run", 1).stderr


def test_weights_are_shown_set_and_reset(project, both):
    output("corpus", project, *both)
    assert "0.50    set (learned:" in output("weights", project, "temporal=0.5")
    assert "add up to 1.1" in refusal("weights", project, "context=0.6")
    assert "from 0 to 1" in refusal("weights", project, "context=nan")
    assert invoke("weights", project, "colour=1").exit_code == 2
    assert "set" not in output("weights", project, "--reset")


def test_gold_changes_the_measures_and_never_the_ranking(project, both, tmp_path):
    output("corpus", project, *both)
    ranking, before = output("rank", project), json.loads(output("curves", project, "--json"))
    wrong = "".join(f"{a}\t{b}\n" for (a, _), (_, b) in zip(PLANTED.gold, PLANTED.gold[1:], strict=False))
    (tmp_path / "gold.tsv").write_text(wrong, "utf-8")
    output("add", project, "--gold", tmp_path / "gold.tsv")
    after = json.loads(output("curves", project, "--json"))
    assert after["large"]["2step"]["max_f1"] < 0.8 < before["large"]["2step"]["max_f1"]
    assert output("rank", project) == ranking
    assert f"{100 * after['small']['rr']['max_f1']:.1f}" in output("curves", project)


def test_a_failed_import_leaves_the_project_as_it_was(project, folder, tmp_path):
    broken = write_corpus(tmp_path / "broken.jsonl", [("2001-03-01", "a"), ("March", "b")])
    lost, before = folder / "lost.jsonl", tmp_path.joinpath("solved.decipher").read_bytes()
    assert "line 2: “March”" in refusal("corpus", project, "--lost", lost, "--known", broken)
    assert "other side's corpus" in refusal("corpus", project, "--known", lost)
    assert "no lemmatiser for “zz”" in refusal("corpus", project, "--lost", lost, "--lost-language", "zz")
    (tmp_path / "backwards.tsv").write_text("".join(f"{b}\t{a}\n" for a, b in PLANTED.gold), "utf-8")
    assert "known words first" in refusal("corpus", project, "--dictionary", tmp_path / "backwards.tsv")
    stop = threading.Event()
    stop.set()
    with (
        projects.open_project(tmp_path / "solved.decipher") as bench,
        pytest.raises(Stopped),
        attending(stop=stop),
    ):
        corpora.update(bench, corpora.CorpusImport({"lost": lost}))
    assert tmp_path.joinpath("solved.decipher").read_bytes() == before


def test_removing_the_corpora_makes_the_earlier_result_current_again(project, both, folder):
    assert "Dictionary: 20 pairs" in output("corpus", project, *both, "--dictionary", folder / "values.tsv")
    assert "Lost corpus: none" in output("corpus", project, "--remove")
    assert not invoke("export", project, "pairs").stderr


def test_a_new_project_takes_its_lists_from_the_corpora(tmp_path):
    path = tmp_path / "new.decipher"
    english = write_corpus(
        tmp_path / "en.jsonl", [(None, "The cats saw a cat, and the dogs a dog or a cat.")]
    )
    french = write_corpus(
        tmp_path / "fr.jsonl", [(None, "Les chiens, un chien, un chat, des chats, un chat.")]
    )
    given = "--lost", english, "--lost-language", "en", "--known", french, "--known-language", "fr"
    assert "--top" in refusal("corpus", path, *given)
    assert not path.exists()
    assert "need several dates" in output("corpus", path, *given, "--top", 2, "--min-length", 3)
    assert [row["entry"] for row in rows("export", path, "words")] == ["cat", "the", "chat", "chien"]
