"""What spreadsheets do to a table."""

import pytest
import xlsxwriter

from tests.lists import read, refused, said, texts
from tests.workbooks import write_xlsx


@pytest.fixture
def book(tmp_path):
    def book(rows, change):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            change(sheet)
        return tmp_path / "a.xlsx"

    return book


def test_rows_with_an_error_are_named(book):
    found = read(book([["word"], ["ab"]], lambda sheet: sheet.write_formula("A3", "=-ha", value="#NAME?")))
    assert list(found.lexicon.by_text) == ["ab"] and "#NAME? (line 3)" in said(found)


def test_every_row_of_a_merged_cell_has_its_value(book):
    rows = [["language", "word"], ["", "ab"], ["", "ba"], ["B", "xy"], ["", "zz"]]
    found = read(book(rows, lambda sheet: sheet.merge_range("A2:A3", "A")), column="A")
    assert list(found.lexicon.by_text) == ["ab", "ba"]
    assert "no language were left out: “zz” (line 5)" in said(found)


def test_two_sheets_of_words_are_both_named(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", One=[["word", "gloss"], ["ab"]], Two=[["word"], ["ba"]])
    assert "“One”, sheet “Two”" in refused(path)
    assert texts(path, sheet="Two") == ["ba"]


@pytest.mark.parametrize("cell", ["XFD5001", "Z1048576"])
def test_a_far_cell_is_refused_before_the_sheet_is_laid_out(book, cell):
    assert cell in refused(book([["word"], ["ab"]], lambda sheet: sheet.write(cell, "x")))
