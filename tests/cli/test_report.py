import shutil
import subprocess

import pytest
from lxml import html

from tests.projects import make_inflected, output, refusal

NOTE = r"<script>alert(1)</script> & 100% \input{secret} $a_b$ [KN] --x"


@pytest.fixture
def noted(tablets):
    output("pin", tablets, "𐀵", "to", "--note", NOTE)
    return tablets


def report(project, suffix):
    output("export", project, "report", "-o", path := project.with_suffix(suffix))
    return path


def rows_under(page, title):
    [table] = page.xpath("//h2[.=$title]/following::table[1]", title=title)
    return [[" ".join(cell.text_content().split()) for cell in row] for row in table.xpath("tbody/tr")]


def test_the_page_has_every_part_fetches_nothing_and_keeps_text_as_text(noted):
    page = html.fromstring(report(noted, ".html").read_bytes())
    assert page.xpath("//h2/text()") == [
        *("Verdict", "Grid", "Values", "Sound laws and spelling rules", "Pairs"),
        *("The script alone", "Decisions", "To repeat this result"),
    ]
    assert page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]") == []
    assert rows_under(page, "Decisions") == [["pin 𐀵 to", "after a run", NOTE]]
    assert ["p", "𐀞 pa", "𐀒 po?"] in rows_under(page, "Grid")
    assert rows_under(page, "Pairs")[0] == ["𐀞𐀵", "pato", "𐀞pa𐀵to", "floor", "99%"]
    assert "stale" in page.find_class("warning")[0].text


def test_a_report_shows_affixes_apart(tmp_path):
    page = html.fromstring(report(make_inflected(tmp_path / "p.decipher"), ".html").read_bytes())
    assert "ti∅riτριpoπο+de(υς)" in [row[2] for row in rows_under(page, "Pairs")]


def test_with_no_run_it_has_the_script_alone(alone):
    page = html.fromstring(report(alone, ".html").read_bytes())
    assert page.xpath("//h2/text()") == ["Proposed grid", "The script alone", "Decisions"]


def test_a_report_needs_a_fitting_name(alone):
    assert "needs a file" in refusal("export", alone, "report")
    assert ".html or .tex" in refusal("export", alone, "report", "-o", alone.with_suffix(".pdf"))


def test_the_latex_has_no_command_of_the_authors(noted):
    source = report(noted, ".tex").read_text("utf-8")
    assert "secret" in source and r"\input" not in source and "Noto Sans Linear B" in source


@pytest.mark.skipif(not (shutil.which("lualatex") and shutil.which("pdftotext")), reason="needs TeX")
def test_the_latex_compiles_and_prints_a_note_as_it_was_written(noted):
    source = report(noted, ".tex")
    subprocess.run(["lualatex", "-halt-on-error", source.name], cwd=source.parent, check=True)
    printed = subprocess.check_output(["pdftotext", "-raw", source.with_suffix(".pdf"), "-"], text=True)
    assert "".join(NOTE.split()) in "".join(printed.split())
