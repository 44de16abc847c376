"""LingPy word lists, which EDICTOR opens too. Once its blocks are gone, one is a table like any other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from store.formats.aligned import AlignedWord
from store.formats.delimited import as_tsv
from store.formats.files import tidy
from store.formats.tables import Grid, Row, Sheet

_BLOCK = re.compile(r"<(\w+)(?: [^>]*)?>")
_LANGUAGE = {"doculect", "taxon", "taxa"}


def without_blocks(grid: Grid) -> Grid:
    """A LingPy file without its comments, settings and blocks such as `<scorer>`. Any other, as it is."""

    def rows() -> Iterator[Row]:
        end = ""
        for number, cells in grid.rows():
            if end:
                end = "" if cells[0] == end else end
            elif block := _BLOCK.fullmatch(cells[0]):
                end = f"</{block[1]}>"
            elif not (cells[0].startswith("#") or (cells[0].startswith("@") and ":" in cells[0])):
                yield number, cells

    if not grid.plain and any(_LANGUAGE & set(map(str.casefold, cells)) for _, cells in islice(rows(), 6)):
        return replace(grid, rows=rows)
    return grid


def as_lingpy(words: Iterable[AlignedWord], comments: Iterable[str]) -> str:
    header = ["ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "ALIGNMENT", "IPA", "SOURCE_ID"]
    rows = (
        (
            *(number, word.language, word.concept, word.entry.written, " ".join(word.segments), word.set),
            *(" ".join(word.alignment), "".join(word.segments), "|".join(word.entry.ids)),
        )
        for number, word in enumerate(words, 1)
    )
    return "".join(f"# {tidy(comment)}\n" for comment in comments) + as_tsv(Sheet("", header, rows))


def sounds(segments: str) -> str:
    """LingPy's and CLDF's segments without their boundaries, and with the sound of `grapheme/sound`."""
    tokens = (token.rpartition("/")[2] for token in segments.split())
    return " ".join([token for token in tokens if token not in ("+", "_", "#", "")])
