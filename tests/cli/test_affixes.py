"""Two forms of one lemma, with affixes, a silent sign and a value of three letters."""

from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from tests.projects import CONTEXTS, make_inflected, output


@pytest.fixture
def project(tmp_path):
    return make_inflected(tmp_path / "p.decipher")


def test_the_parts_and_the_contexts_are_in_plain_tables(project):
    with projects.open_project(project) as bench:
        assert bench.file.rows(
            "select lost, prefix, stem, ending, known_stem, dropped from pairs order by 1"
        ) == [
            ("o-ti-ri-po", "o", "ti-ri-po", "", "τριπο", "υς"),
            ("po-de", "", "po-de", "", "ποδε", ""),
            ("ti-ri-po-de", "", "ti-ri-po", "de", "τριπο", "υς"),
        ]
        assert bench.file.rows("select sign, value, before, after, support from contexts") == list(CONTEXTS)
        assert bench.solution().contexts == CONTEXTS


def test_read_and_the_exports_show_the_affixes_apart(project):
    assert [line.split() for line in output("read", project).splitlines()[2:4]] == [
        ["∅τριποδε", "·∅τριπο", "ποδε"],
        ["τριπο(υς)", "+de", "o+", "τριπο(υς)", "ποδε"],
    ]
    assert "\tti:∅ ri:τρι po:πο\t\tti-ri-po\tde\tτριπο\tυς\t" in output("export", project, "pairs")
    assert "ti\t∅\t2\tfound" in output("export", project, "signs")
    rows = [line.split("\t") for line in output("export", project, "lingpy").splitlines() if "\t1\t" in line]
    assert [row[6] for row in rows] == [
        "ti - ri - - po - de - -",
        "o ti ri - - po - - - -",
        "- - τ ρ ι π ο - υ ς",
    ]


def test_the_grid_and_the_ranking_take_values_of_any_length(project):
    assert [line.split() for line in output("grid", project).splitlines() if line[:2] in ("τρ", "∅ ")] == [
        ["τρ", "·", "ri", "·", "·"],
        ["∅", "·", "·", "·", "ti"],
    ]
    ranked = [line.split("\t") for line in output("rank", project, "--rescore", "none").splitlines()]
    assert [row[1] for row in ranked if row[3] == "1" and row[0] != "po-de"] == ["τριπους"] * 2


def test_exported_signs_read_back_as_a_gold_alphabet(project):
    signs = Path(project).with_name("signs.tsv")
    output("export", project, "signs", "-o", signs)
    assert "4 mappings" in output("add", project, "--gold-alphabet", signs)
    assert "100.0%" in output("evaluate", project)
