"""LIFT, the dictionary format of FieldWorks and WeSay."""

import io
from collections import Counter
from pathlib import Path
from typing import Any

from solver.errors import DecipherError
from solver.progress import tracked
from store.formats.files import read_bytes, tidy
from store.formats.tables import Table

SUFFIX = ".lift"


def read(path: Path) -> Table:
    """The words in the commonest writing system. Each other one has a column under its own code."""
    from lxml import etree

    data, entries = read_bytes(path), []
    elements = etree.iterparse(io.BytesIO(data), tag="entry", resolve_entities=False, no_network=True)
    try:
        for _, entry in tracked(elements, f"reading {path.name}", data.count(b"<entry")):
            if not entry.get("dateDeleted"):
                forms = {form.get("lang", ""): _text(form) for form in entry.iterfind("citation/form")}
                forms |= {form.get("lang", ""): _text(form) for form in entry.iterfind("lexical-unit/form")}
                glosses = "|".join(
                    _text(gloss)
                    for sense in entry.iter("sense", "subsense")
                    for gloss in sense.findall("gloss") or sense.findall("definition/form")
                )
                entries.append(
                    (entry.sourceline, tidy(entry.get("id") or entry.get("guid", "")), glosses, forms)
                )
            entry.clear()
    except etree.XMLSyntaxError as error:
        raise DecipherError(f"{path}, line {error.lineno}: not valid XML ({error.msg}).") from error
    systems = [code for code, _ in Counter(code for *_, forms in entries for code in forms).most_common()]
    columns = systems if len(systems) > 1 else []
    rows = (
        (line, [key, glosses, *(forms.get(code, "") for code in [*systems[:1], *columns])])
        for line, key, glosses, forms in entries
        if forms
    )
    return Table.of(path, "LIFT", ["id", "gloss", "word", *columns], rows)


def _text(form: Any) -> str:
    return tidy("".join(part for text in form.iterfind("text") for part in text.itertext()))
