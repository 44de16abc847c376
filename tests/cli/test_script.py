"""The desk on the command line: a project with no known language."""

import csv
import io

import pytest

from tests.projects import decisions, invoke, output, refusal


def table(*arguments):
    return list(csv.DictReader(io.StringIO(output(*arguments)), delimiter="\t", quoting=csv.QUOTE_NONE))


def found(project, *arguments):
    return [row["word"] for row in table("find", project, *arguments)]


@pytest.mark.parametrize("command", ["solve", "check", "laws", "next", "sounds"])
def test_a_command_that_needs_a_known_list_says_so(alone, command):
    assert "known" in refusal(command, alone)


def test_a_known_list_comes_later_and_the_decisions_stay(alone, tmp_path):
    assert "none yet" in output("status", alone)
    output("hunch", alone, "ko", "ko")
    (tmp_path / "known.txt").write_text("konos\namnisos\ntulisos\n")
    output("add", alone, "--known", tmp_path / "known.txt")
    assert "3 words" in output("status", alone) and decisions(alone) == ["hunch ko ko"]


def test_the_tables_of_the_script(alone):
    [jo] = [row for row in table("export", alone, "positions") if row["sign"] == "jo"]
    assert [jo[name] for name in ("uses", "words", "first", "last")] == ["5", "4", "0", "5"]
    best = table("export", alone, "alternations")[0]
    assert ({best["sign"], best["other"]}, best["count"]) == ({"jo", "ja"}, "3")
    assert ("si", "jo") in [(row["sign"], row["next"]) for row in table("export", alone, "neighbours")]
    assert "jo ~ ja" in output("script", alone) or "ja ~ jo" in output("script", alone)
    for kind in ("affixes", "paradigms", "variants"):
        assert "score" in output("export", alone, kind).splitlines()[0]


def test_everything_narrows_to_a_column(alone):
    rows = table("export", alone, "positions", "--where", "site=pylos")
    assert {row["sign"]: row["uses"] for row in rows if row["sign"] in ("jo", "ko")} == {"jo": "1"}
    assert found(alone, "*-jo", "--where", "reference=KN*", "--where", "scribe=103") == ["ko-no-si-jo"] * 2
    assert "KN 1" not in output("read", alone, "--where", "site=Pylos")
    assert "Knossos" in refusal("script", alone, "--where", "site=Thebes")
    assert "scribe" in refusal("script", alone, "--where", "hand=1")
    assert "narrowed" in refusal("export", alone, "words", "--where", "site=Pylos")


def test_find_shows_each_token_in_its_line(alone):
    assert table("find", alone, "ko-?-so") == [
        {
            **{"reference": "KN 1", "before": "", "word": "ko-[no]-ṣọ", "after": "ko-no-si-jo VIR 3"},
            **{"site": "Knossos", "scribe": "103"},
        },
        {
            **{"reference": "KN 4", "before": "tu-ri-si-ja", "word": "ko-no-so", "after": ""},
            **{"site": "Knossos", "scribe": "117"},
        },
    ]
    assert found(alone, "vir") == ["VIR"]
    assert "0 tokens" in invoke("find", alone, "jo-jo").stderr
    assert "“zz” is not a sign" in refusal("find", alone, "*-zz")


def test_find_goes_by_names_merges_and_values(alone):
    output("name", alone, "tu", "leaf")
    assert found(alone, "leaf*") == ["tu-ri-si-jo", "tu-ri-si-ja"]
    assert "No sign has a value" in refusal("find", alone, "=*os*")
    for sign, value in (("no", "νο"), ("so", "σο")):
        output("hunch", alone, sign, value)
    assert found(alone, "=*oso") == found(alone, "=*οσο") == ["ko-[no]-ṣọ", "ko-no-so"]
    output("merge", alone, "ja", "jo")
    assert len(found(alone, "*-jo")) == 8


def test_find_needs_no_keyboard_for_the_script(tablets):
    assert found(tablets, "pa-to") == found(tablets, "b003*") == found(tablets, "#3#4") == ["𐀞𐀵"] * 2


def test_hunches_read_the_text_with_no_run(alone, tmp_path):
    values = tmp_path / "values.tsv"
    values.write_text("sign\tvalue\nKO\tκο\nno\tνο\nzo\tζο\n", "utf-8")
    assert "(κονο)·" in output("read", alone, "--values", values) and decisions(alone) == []
    assert "lacks them: zo" in invoke("hunch", alone, "--values", values).stderr
    assert "(κονο)·" in output("read", alone)
    output("undo", alone)
    assert decisions(alone) == []


def test_a_rearranged_grid_becomes_hunches(alone):
    assert "First name" in refusal("hunch", alone, "--grid")
    output("row", alone, "x", "jo", "ja")
    output("row", alone, "y", "--was", "x")
    output("column", alone, "o", "jo", "ko")
    assert ["y", "jo"] in [line.split()[:2] for line in output("grid", alone).splitlines()]
    assert "hunch jo yo" in output("hunch", alone, "--grid")
    assert "no row" in refusal("row", alone, "t", "--was", "x")
    assert "zz" in refusal("row", alone, "t", "zz")


def test_a_word_list_is_searched_and_cannot_be_narrowed(tmp_path):
    (tmp_path / "words.txt").write_text("abc\ncab\n")
    output("new", project := tmp_path / "w.decipher", "--lost", tmp_path / "words.txt")
    assert found(project, "*b") == ["cab"]
    assert "running text" in refusal("script", project, "--where", "site=A")
    assert output("script", project).startswith("2 tokens, 2 words, 3 signs")
