import json
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from decipher_tui.workbench.chance import surveying
from decipher_tui.workbench.chance.cluster import Machines
from decipher_tui.workbench.runs import solving
from solver import Settings, Solution, Stopped
from solver.chance.checking import Trial
from solver.progress import monitoring
from store import chance
from tests.projects import RELATED, invoke, make_cipher, make_rated, output, refusal, save_run
from tests.solver.planted import plant
from tests.surveys import make_survey

SOLVE = "--restarts", 1, "--threads", 1


def as_json(*arguments):
    return json.loads(output(*arguments, "--json"))


def test_the_verdict_is_saved_with_the_run_and_goes_stale_with_it(tmp_path):
    project = make_cipher(tmp_path / "p.decipher")
    assert "Solve the project first" in refusal("check", project)
    solved = output("solve", project, "--method", "matcher", *SOLVE)
    assert "Verdict: related (margin" in solved and "of these 80 pairs" in solved
    assert "Verdict  related" in output("status", project)
    shown = output("check", project)
    assert "Run 1: related (margin" in shown and "●" in shown and "loans" in shown
    assert "Chance test: related" in output("export", project, "lingpy")
    output("pin", project, "α", "a")
    assert "), stale" in output("status", project)
    output("solve", project, "--resume", *SOLVE)
    assert "Chance test: related" in output("export", project, "lingpy")
    figures = as_json("check", project)
    assert (figures["verdict"], figures["run"], figures["left_out"]) == ("related", 2, 1)
    output("runs", project, "--delete", 1)
    (tmp_path / "more.txt").write_text("βαβα\n", encoding="utf-8")
    output("add", project, "--lost", tmp_path / "more.txt")
    assert "words have changed" in refusal("check", project)


def test_a_run_with_no_verdict_is_tested_once_and_keeps_its_pairs(tmp_path, monkeypatch):
    project = make_cipher(tmp_path / "p.decipher")
    with projects.open_project(project) as bench:
        save_run(bench, Solution(1, [], []), Settings())
    assert "run `decipher check`" in output("status", project)
    figures = as_json("check", project)
    assert figures["verdict"] == "related" and output("export", project, "pairs").count("\n") == 1
    monkeypatch.setattr(Trial, "check", lambda *_: pytest.fail("It searched again."))
    project.chmod(0o444)
    assert as_json("check", project) == figures


def test_a_run_judged_as_a_claim_says_so(tmp_path):
    project = make_rated(tmp_path / "p.decipher", check=replace(RELATED, coverage=0.9, left_out=3))
    assert "Verdict  related as a claim" in output("status", project)
    assert "Without the 3 decisions that came after a run" in output("check", project).replace("\n", " ")


def test_a_fitted_alphabet_given_back_as_hunches_proves_nothing(tmp_path):
    project, lost, known, signs = (tmp_path / name for name in ("p.decipher", "l.txt", "k.txt", "signs.tsv"))
    lost.write_text("\n".join(plant(40, seed=1).problem.lost.by_text), encoding="utf-8")
    known.write_text("\n".join(plant(40, seed=2).problem.known.by_text), encoding="utf-8")
    output("new", project, "--lost", lost, "--known", known)
    output("solve", project, *SOLVE)
    unaided = as_json("check", project)
    output("export", project, "signs", "-o", signs)
    output("solve", project, "--values", signs, *SOLVE)
    assert as_json("check", project)["margin"] == unaided["margin"] < unaided["bar"]


def test_a_survey_expands_a_pattern_that_the_shell_left(tmp_path):
    project, files = make_survey(tmp_path)
    ranked = as_json("survey", project, files[0].with_stem("*"), "--leaders", 0)
    assert sorted(row["name"] for row in ranked) == sorted(file.stem for file in files)


def test_a_survey_ranks_skips_a_bad_file_and_opens_a_candidate(tmp_path):
    project, files = make_survey(tmp_path)
    (tmp_path / "empty.txt").touch()
    result = invoke("survey", project, tmp_path / "empty.txt", *files, "--leaders", 2, "--json")
    ranked = json.loads(result.stdout)
    assert result.exit_code == 0 and "Skipped: " in result.stderr and "empty.txt" in result.stderr
    assert ranked[0]["name"] == "kin" and [row["tried"] for row in ranked] == [3, 3, 3]
    assert [row["verdict"] == "related" for row in ranked] == [True, False, False]
    assert output("survey", project, "--leaders", 0).splitlines()[1].startswith("kin")

    opened = Path(output("survey", project, "--open", "kin").strip())
    assert opened == tmp_path / "lost-kin.decipher"
    output("solve", opened, *SOLVE)
    alone = as_json("check", opened)
    assert (alone["tried"], alone["margin"], alone["bar"]) == (3, ranked[0]["margin"], ranked[0]["bar"])
    assert Path(output("survey", project, "--open", "kin").strip()) == opened
    assert "Stale" not in output("status", opened)
    output("survey", project, shutil.copy(files[0], tmp_path / "later.txt"), "--leaders", 0)
    output("survey", project, "--open", "kin")
    assert "changed number of candidates since run 1" in output("status", opened)
    assert "not a candidate" in refusal("survey", project, "--open", "nobody")
    output("survey", project, "--forget")
    assert "no survey yet" in refusal("survey", project)
    assert invoke("survey", project, tmp_path / "empty.txt").exit_code == 1


def test_every_language_of_a_word_list_is_a_candidate_and_gets_the_hunches(tmp_path):
    project, files = make_survey(tmp_path, strangers=1)
    rows = [(path.stem, word) for path in files for word in path.read_text("utf-8").split()]
    table = "".join(f"{n}\t{name}\tsense {n}\t{' '.join(word)}\n" for n, (name, word) in enumerate(rows, 1))
    (tmp_path / "all.tsv").write_text("ID\tDOCULECT\tCONCEPT\tTOKENS\n" + table, encoding="utf-8")
    (tmp_path / "values.tsv").write_text("sign\tvalue\n\ue000\ta\n\ue001\tж\n", encoding="utf-8")
    plain = as_json("survey", project, tmp_path / "all.tsv", "--leaders", 0)
    hunched = as_json("survey", project, "--values", tmp_path / "values.tsv", "--leaders", 0)
    assert [row["name"] for row in plain] == ["kin", "stranger0"]
    assert all(a["margin"] != b["margin"] for a, b in zip(plain, hunched, strict=True))
    with projects.open_project(Path(output("survey", project, "--open", "kin").strip())) as opened:
        assert solving.last_settings(opened).hunches == (("\ue000", "a"), ("\ue001", "ж"))


def test_the_lost_list_is_not_its_own_candidate(tmp_path):
    project, files = make_survey(tmp_path, strangers=0)
    with projects.open_project(project) as bench:
        (tmp_path / "itself.txt").write_text("\n".join(bench.lexicon("lost").by_text), encoding="utf-8")
    result = invoke("survey", project, tmp_path / "itself.txt", *files, "--leaders", 0, "--json")
    assert [row["name"] for row in json.loads(result.stdout)] == ["kin"]
    assert "“itself” is the lost list itself" in result.stderr


def test_files_of_one_name_are_told_apart_and_later_candidates_count(tmp_path):
    project, (stranger, kin) = make_survey(tmp_path, strangers=1)
    (tmp_path / "other").mkdir()
    namesake = stranger.rename(tmp_path / "other" / kin.name)
    assert as_json("survey", project, kin, kin, "--leaders", 0)[0]["tried"] == 1
    ranked = as_json("survey", project, kin, namesake, "--leaders", 0)
    assert [(row["name"], row["tried"]) for row in ranked] == [("kin", 2), (f"kin ({namesake})", 2)]


def test_an_interrupted_survey_goes_on_from_what_was_saved(tmp_path, monkeypatch):
    project, files = make_survey(tmp_path)
    stop, saved, save = threading.Event(), [], chance.save_finding

    def save_and_stop(file, terms, finding):
        save(file, terms, finding)
        saved.append(finding.name)
        stop.set()

    with projects.open_project(project) as bench:
        whole = surveying.survey(bench, files, leaders=1)
        surveying.forget(bench)
        monkeypatch.setattr(chance, "save_finding", save_and_stop)
        with pytest.raises(Stopped), monitoring(stop=stop):
            surveying.survey(bench, files, None, Machines(threads=1), leaders=1)
        assert sum(bool(each.check) for each in surveying.surveyed(bench).findings) == 1
        assert surveying.survey(bench, leaders=1) == whole
        assert sorted(saved) == ["kin", "kin", "stranger0", "stranger1"]
        assert not surveying.surveyed(bench).stale
        output("ignore", project, "\ue000")
        assert surveying.surveyed(bench).stale


def test_machines_that_make_no_sense_are_refused(tmp_path):
    project, files = make_survey(tmp_path, strangers=0)
    assert "above 0" in refusal("survey", project, *files, "--threads", 0)
    assert "needs an address" in refusal("survey", project, *files, "--scheduler", "")
