"""`export` and `read`, on a project with a result that the test chose."""

import csv
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycldf import Dataset
from python_calamine import CalamineWorkbook

from decipher_tui.workbench import projects
from decipher_tui.workbench.formats import exporting
from decipher_tui.workbench.words import importing
from solver import Solution
from solver.lexicon import SIDES
from solver.solution import Candidate, Mapping
from store.formats.source import Source
from store.gold import gold_pairs
from store.words.splitting import Splitting
from tests.projects import invoke, output, refusal, save_run
from tests.workbooks import write_xlsx

TEXT = "reference\ttext\nKN 1\tko-no =ma\nKN 2\tko-no-wo pa ko-?\nPY 3\t=ma [/]x\x1b\n"
MAPPINGS = [
    Mapping("ko", "ko", 2.2, 0.99, True),
    Mapping("no", "no", 2.0, 0.4, True),
    Mapping("no", "n", 0.1, 0.1, False),
    Mapping("=ma", "m", 1.0, 0.9, True),
]
CANDIDATES = [
    Candidate("ko-no", "konos", 1, 5.0, 0.95, True, "22-"),
    Candidate("ko-no", "+ma", 2, 1.0, 0.01, False, "21"),
    Candidate("ko-no-wo", "konos", 1, 3.0, 0.5, True, "220-"),
    Candidate("=ma", "+ma", 1, 0.5, 0.2, False, "-2"),
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("linb.tsv").write_text(TEXT, "utf-8")
    Path("greek.csv").write_text("word,gloss\nkonos,cone\n+ma,@mother\n", "utf-8")
    output(
        "new",
        "p",
        "--lost",
        "linb.tsv",
        "--known",
        "greek.csv",
        "--lost-signs",
        "hyphens",
        "--illegible",
        "?",
        "--no-editor-marks",
    )
    with projects.open_project(Path("p")) as bench:
        save_run(bench, Solution(1, MAPPINGS, CANDIDATES))


def exported(kind, *columns):
    header, *rows = (line.split("\t") for line in output("export", "p", kind).splitlines() if line[0] != "#")
    return [tuple(row[header.index(column)] for column in columns) for row in rows]


def test_results_are_exact_tables(project):
    assert exported("pairs", "lost", "known", "confidence", "alignment") == [
        ("ko-no", "konos", "0.95", "ko:ko no:no :s"),
        ("ko-no-wo", "konos", "0.5", "ko:ko no:no wo:∅ :s"),
    ]
    assert exported("candidates", "known", "score", "rank")[:2] == [
        ("konos", "5.0", "1"),
        ("+ma", "1.0", "2"),
    ]
    assert exported("signs", "sign", "value", "count", "state")[0] == ("ko", "ko", "2", "found")
    assert ("[/]x\x1b",) in exported("words", "entry")


def test_decisions_made_since_the_run_show_at_once_and_mark_it_stale(project):
    for decision in (
        "ban ko ko",
        "lock no n",
        "pin pa ma",
        "merge wo pa",
        "reject ko-no-wo konos",
        "confirm ko-no +ma",
    ):
        verb, *rest = decision.split()
        output(verb, "p", *rest)
    assert set(exported("signs", "sign", "value", "state")) == {
        ("no", "n", "locked"),
        ("=ma", "m", "found"),
        ("pa", "ma", "pinned"),
        ("wo", "ma", "pinned"),
    }
    assert exported("pairs", "lost", "known", "state", "alignment") == [
        ("ko-no", "+ma", "confirmed", "ko:+m no:a")
    ]
    assert "stale" in invoke("export", "p", "pairs").stderr
    assert "# Stale: 7 decisions since run 1" in output("export", "p", "lingpy")


def test_a_result_older_than_the_splitting_still_exports(project):
    output("split", "p", "--lost-signs", "letters", "--min-length", "6")
    assert exported("pairs", "lost", "alignment") == [("ko-no-wo", "")]
    assert exported("lingpy", "ALIGNMENT")[:2] == [("k o ‐ n o ‐ w o",), ("k o n o s - - -",)]


def test_exported_pairs_read_back_as_gold(project):
    output("export", "p", "pairs", "-o", "pairs.tsv")
    output("add", "p", "--gold", "pairs.tsv")
    with projects.open_project(Path("p")) as bench:
        assert gold_pairs(bench.file) == exported("pairs", "lost", "known")


def test_a_workbook_holds_words_as_text_and_no_formula(project):
    output("confirm", "p", "=ma", "+ma")
    output("export", "p", "workbook", "-o", "all.xlsx")
    book = CalamineWorkbook.from_path("all.xlsx")
    assert book.sheet_names == ["Signs", "Pairs", "Decisions", "Words", "About"]
    assert ["=ma", "+ma", 1, "confirmed", "@mother"] in [
        row[:5] for row in book.get_sheet_by_name("Pairs", load_merged_cells=False).to_python()
    ]
    with zipfile.ZipFile("all.xlsx") as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
    output("new", "q", "--table", "all.xlsx")
    assert output("export", "q", "words") == output("export", "p", "words")
    assert output("adopt", "q", "all.xlsx") == "Adopted 1 decision.\n"


def test_no_word_in_a_csv_file_starts_a_formula(project):
    output("export", "p", "words", "-o", "words.csv")
    with Path("words.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {"\t=ma", "\t+ma", "\t@mother", "konos"} <= cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_lingpy_has_cognate_sets_with_alignments_of_one_length(project):
    rows = exported("lingpy", "DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT")
    assert rows[:3] == [
        ("linb", "cone", "ko no", "1", "ko - no - - -"),
        ("linb", "cone", "ko no wo", "1", "ko - no - wo -"),
        ("greek", "cone", "k o n o s", "1", "k o n o - s"),
    ]
    assert exported("lingpy", "FORM", "IPA")[0] == ("ko-no", "kono")
    assert len({row[3] for row in rows[2:]}) == len(rows[2:]) == 6
    output("export", "p", "lingpy", "-o", "list.tsv")
    assert "Gold: 2 pairs" in output("new", "q", "--table", "list.tsv")


def test_cldf_is_valid_and_reads_back(project):
    output("export", "p", "cldf", "-o", "out")
    dataset = Dataset.from_metadata("out/Wordlist-metadata.json")
    assert dataset.validate()
    assert [" ".join(row["Alignment"]) for row in dataset["CognateTable"]] == [
        alignment for (alignment,) in exported("lingpy", "ALIGNMENT")[:3]
    ]
    assert "Gold: 2 pairs" in output("new", "q", "--table", "out")
    Path("out/mine.txt").write_text("mine")
    assert "--force" in refusal("export", "p", "cldf", "-o", "out")
    output("export", "p", "cldf", "-o", "out", "--force")
    assert Path("out/mine.txt").read_text() == "mine"
    assert "folder" in refusal("export", "p", "cldf")


def test_an_export_overwrites_only_when_told_and_never_a_project(project):
    Path("out.tsv").write_text("mine")
    assert "--force" in refusal("export", "p", "signs", "-o", "out.tsv")
    assert Path("out.tsv").read_text() == "mine"
    Path("out.tsv").chmod(0o600)
    mode = Path("out.tsv").stat().st_mode  # Windows keeps only whether it is writable.
    output("export", "p", "signs", "-o", "out.tsv", "--force")
    assert Path("out.tsv").stat().st_mode == mode
    assert Path("out.tsv").read_text("utf-8") == output("export", "p", "signs")
    for name in ("p", shutil.copy("p", "other")):
        assert "project" in refusal("export", "p", "signs", "-o", name, "--force")
    assert ".xlsx" in refusal("export", "p", "workbook", "-o", "all.ods")
    assert "Cannot write" in refusal("export", "p", "signs", "-o", "nowhere/out.tsv")


def test_a_failed_export_leaves_the_old_file_whole(project, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("out.tsv").write_text("mine")
    before = set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal("export", "p", "words", "-o", "out.tsv", "--force")
    assert (set(Path().iterdir()), Path("out.tsv").read_text()) == (before, "mine")


def reading(*arguments):
    return [line.split() for line in output("read", "p", *arguments).splitlines() if line]


def test_read_shows_values_pairs_glosses_and_doubt(project):
    assert reading() == [
        ["KN", "1"], ["ko-no", "=ma"], ["ko(no)", "m"], ["konos"], ["‘cone’"],
        ["KN", "2"], ["ko-no-wo", "pa", "ko-?"], ["ko(no)·", "·", "ko?"], ["konos?"], ["‘cone’"],
        ["PY", "3"], ["=ma", "[/]x␛"], ["m", "·"],
    ]  # fmt: skip


def test_read_takes_a_file_with_new_words_and_follows_pins(project):
    Path("new.txt").write_text("no-ko·ko-no\n", "utf-8")
    output("pin", "p", "no", "n")
    assert reading("new.txt")[:4] == [["1"], ["no-ko", "ko-no"], ["nko", "ko(no)"], ["konos"]]


def test_a_word_leads_to_its_inscriptions(project):
    assert [line for line in reading("--word", "=ma") if line[-1].isdigit()] == [["KN", "1"], ["PY", "3"]]
    assert "no line" in refusal("read", "p", "--word", "zz")


CELLS = st.text(st.sampled_from([*"aB1 |-?]=+@\"',;#_/\t\n\x1bपा\u0301\ue000𐀀", "\\"]), max_size=6)
ROWS = st.lists(st.tuples(CELLS, CELLS, st.integers(0, 5000), CELLS), max_size=6)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    rows=st.tuples(ROWS, ROWS),
    mode=st.sampled_from(["letters", "spaces", "hyphens", "ipa"]),
    suffix=st.sampled_from([".tsv", ".csv", ".xlsx"]),
)
def test_export_then_import_gives_the_same_words(tmp_path_factory, rows, mode, suffix):
    folder = tmp_path_factory.mktemp("round")
    header = [["word", "gloss", "count", "id"], ["ab"]]
    book = write_xlsx(folder / "in.xlsx", lost=header + rows[0], known=header + rows[1])
    sources = (Source(book, sheet=side) for side in SIDES)
    splittings = Splitting(mode, illegible=("?",), breaks=("]",), reverse=True), Splitting(mode)
    importing.create(folder / "p", importing.Import(*sources, *splittings))
    out = Source(folder / f"out{suffix}")
    with projects.open_project(folder / "p") as bench:
        exporting.export(bench, "words", out.path)
        again = importing.preview(importing.Import(*importing.from_table(out, out)))
        for side in SIDES:
            first, second = bench.lexicon(side), again.lists[side].lexicon
            assert (second.entries, second.signs) == (first.entries, first.signs)
