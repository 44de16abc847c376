import json
import threading

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.evidence import corpora, ranking
from solver import Decision, Kind, Stopped
from solver.progress import monitoring
from tests.corpora import NOISY, documents, write_corpus
from tests.projects import invoke, output, refusal


@pytest.fixture
def both(corpus_folder):
    return "--lost", corpus_folder / "lost.jsonl", "--known", corpus_folder / "known.jsonl"


def rows(*command):
    header, *lines = (line.split("\t") for line in output(*command).splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def right(found):
    return len({(row["lost"], row["known"]) for row in found if row.get("rank", "1") == "1"} & {*NOISY.gold})


def test_corpora_improve_the_ranking_at_once_and_the_exports_after_a_rerun(noisy, both):
    before = right(rows("export", noisy, "candidates"))
    assert "45,000 tokens, 900 documents, 30 dates" in output("corpus", noisy, *both)
    assert "changed corpora" in invoke("export", noisy, "pairs").stderr
    assert right(rows("rank", noisy)) > before + 5
    output("solve", noisy, "--resume", "--threads", 1)
    assert right(rows("export", noisy, "candidates")) == right(rows("rank", noisy)) > before + 5


def test_a_ranking_without_corpora_says_what_it_left_out(noisy):
    assert "Left out: context, frequency, temporal, burstiness" in invoke("rank", noisy).stderr
    found = rows("rank", noisy, "--rescore", "rr", "--explain")
    assert len(found) == 2000
    for row in found:
        assert float(row["score"]) == pytest.approx(
            float(row["phonetic"]) / int(row["reverse_rank"]), abs=1e-4
        )


def test_the_ranking_of_an_earlier_run_is_as_stale_as_that_run(noisy):
    output("pin", noisy, *NOISY.alphabet[0])
    output("solve", noisy, "--resume", "--threads", 1)
    assert "stale" not in invoke("rank", noisy).stderr
    assert "1 decision since run 1" in invoke("rank", noisy, "--run", 1).stderr


def test_later_decisions_held_over_a_listing_give_the_pairs_of_a_new_one(noisy):
    with projects.open_project(noisy) as bench:
        pairs = ranking.of_run(bench).pairs("combined")
        firsts = [pair for pair in pairs if pair.rank == 1]
        later = (
            Decision(Kind.CONFIRM, firsts[0].lost, firsts[1].known),
            Decision(Kind.REJECT, *firsts[2][:2]),
            Decision(Kind.IGNORE, firsts[3].lost, "lost"),
            Decision(Kind.IGNORE, firsts[4].known, "known"),
        )
        deciding.decide(bench, *later)
        anew, held = ranking.of_run(bench).pairs("combined"), ranking.holding(pairs, later)
    assert held[0] == anew[0]
    assert {pair[:3] for pair in held if pair.score} == {pair[:3] for pair in anew if pair.score}


def test_weights_are_shown_set_and_reset(noisy, both):
    output("corpus", noisy, *both)
    assert "0.50    set (learned:" in output("weights", noisy, "temporal=0.5")
    assert "add up to 1.1" in refusal("weights", noisy, "context=0.6")
    assert "from 0 to 1" in refusal("weights", noisy, "context=nan")
    assert invoke("weights", noisy, "colour=1").exit_code == 2
    assert "set" not in output("weights", noisy, "--reset")


def test_gold_changes_the_measures_and_never_the_ranking(noisy, both, tmp_path):
    output("corpus", noisy, *both)
    ranking, before = output("rank", noisy), json.loads(output("curves", noisy, "--json"))
    wrong = "".join(f"{a}\t{b}\n" for (a, _), (_, b) in zip(NOISY.gold, NOISY.gold[1:], strict=False))
    (tmp_path / "gold.tsv").write_text(wrong, "utf-8")
    output("add", noisy, "--gold", tmp_path / "gold.tsv")
    after = json.loads(output("curves", noisy, "--json"))
    assert after["large"]["2step"]["max_f1"] < 0.8 < before["large"]["2step"]["max_f1"]
    assert output("rank", noisy) == ranking
    assert f"{100 * after['small']['rr']['max_f1']:.1f}" in output("curves", noisy)


def test_a_failed_import_leaves_the_project_as_it_was(noisy, corpus_folder, tmp_path):
    broken = write_corpus(tmp_path / "broken.jsonl", [("2001-03-01", "a"), ("March", "b")])
    lost, before = corpus_folder / "lost.jsonl", noisy.read_bytes()
    assert "line 2: “March”" in refusal("corpus", noisy, "--lost", lost, "--known", broken)
    assert "other side's corpus" in refusal("corpus", noisy, "--known", lost)
    assert "no lemmatiser for “zz”" in refusal("corpus", noisy, "--lost", lost, "--lost-language", "zz")
    (tmp_path / "backwards.tsv").write_text("".join(f"{b}\t{a}\n" for a, b in NOISY.gold), "utf-8")
    assert "known words first" in refusal("corpus", noisy, "--dictionary", tmp_path / "backwards.tsv")
    stop = threading.Event()
    stop.set()
    with (
        projects.open_project(noisy) as bench,
        pytest.raises(Stopped),
        monitoring(stop=stop),
    ):
        corpora.update(bench, corpora.CorpusImport({"lost": lost}))
    assert noisy.read_bytes() == before


def test_removing_the_corpora_makes_the_earlier_result_current_again(noisy, both, corpus_folder):
    assert "Dictionary: 20 pairs" in output(
        "corpus", noisy, *both, "--dictionary", corpus_folder / "values.tsv"
    )
    assert "Lost corpus: none" in output("corpus", noisy, "--remove")
    (remark,) = invoke("export", noisy, "pairs").stderr.splitlines()  # And no warning that it is stale.
    assert remark.startswith("Chance test: related")


def test_evidence_that_is_replaced_or_removed_leaves_the_ranking_at_once(
    noisy, both, corpus_folder, tmp_path
):
    output("solve", noisy, "--threads", 1, "--restarts", 1, "--values", corpus_folder / "values.tsv")
    plain = output("rank", noisy)
    half = write_corpus(tmp_path / "half.jsonl", [*documents(NOISY, "known")][::2])
    output("corpus", noisy, *both[:3], half)
    by_half = output("rank", noisy)
    output("corpus", noisy, *both)
    output("solve", noisy, "--threads", 1, "--restarts", 1, "--values", corpus_folder / "values.tsv")
    assert len({plain, by_half, output("rank", noisy)}) == 3
    output("corpus", noisy, "--known", half)
    assert output("rank", noisy) == by_half
    output("corpus", noisy, "--remove")
    assert output("rank", noisy) == plain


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
