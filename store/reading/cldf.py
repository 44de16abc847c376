"""A CLDF word list, with its tables joined into one."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from solver.errors import DecipherError
from store.reading.files import TextFile, read_bytes, unreadable
from store.reading.grids import Row, delimited_rows
from store.reading.tables import Table

# Each standard term, with the name of its column in a data set that has no metadata.
_USUAL_NAMES = {
    "id": "ID",
    "name": "Name",
    "form": "Form",
    "segments": "Segments",
    "languageReference": "Language_ID",
    "parameterReference": "Parameter_ID",
    "formReference": "Form_ID",
    "cognatesetReference": "Cognateset_ID",
}
_USUAL_FILES = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
}


@dataclass(frozen=True)
class _Component:
    path: Path
    delimiter: str
    names: dict[str, str]  # By term.

    def records(self, *terms: str) -> Iterator[Row]:
        """The cells for these terms, empty where the table has no such column."""
        rows = delimited_rows(TextFile.read(self.path, "utf-8"), self.delimiter)
        _, header = next(rows, (0, []))
        for number, cells in rows:
            record = dict(zip(header, cells, strict=False))
            yield number, [record.get(self.names[term], "") for term in terms]


def is_cldf(path: Path) -> bool:
    try:
        beside_metadata = path.name == "forms.csv" and any(path.parent.glob("*metadata.json"))
        return path.is_dir() or path.suffix.lower() == ".json" or beside_metadata
    except OSError as error:
        raise unreadable(path, error) from error


def read_cldf(path: Path) -> Table:
    components = _components(path)
    if "FormTable" not in components:
        what = "a folder with no CLDF word list in it" if path.is_dir() else "not a CLDF word list"
        raise DecipherError(f"{path} is {what}.")

    def pairs(kind: str, *terms: str) -> list[list[str]]:
        return [cells for _, cells in components[kind].records(*terms)] if kind in components else []

    languages = {key: name for key, name in pairs("LanguageTable", "id", "name") if name}
    if len(set(languages.values())) < len(languages):
        languages = {}  # Dialects may share a name, and then only their ids tell them apart.
    concepts = {key: name for key, name in pairs("ParameterTable", "id", "name") if name}
    sets = defaultdict(list)
    for form, cognate_set in pairs("CognateTable", "formReference", "cognatesetReference"):
        sets[form].append(cognate_set)
    forms = components["FormTable"]
    terms = ("id", "languageReference", "parameterReference", "form", "segments", "cognatesetReference")

    def rows() -> Iterator[Row]:
        for number, (key, language, concept, form, segments, own_set) in forms.records(*terms):
            name, gloss = languages.get(language, language), concepts.get(concept, concept)
            yield number, [key, name, language, gloss, form, segments, "|".join(sets.get(key, [own_set]))]

    header = ["ID", "Language", "Language_ID", "Concept", "Form", "Segments", "Cognateset_ID"]
    return Table(forms.path, "CLDF, utf-8", header, rows, len(header))


def _components(path: Path) -> dict[str, _Component]:
    folders = [path, path / "cldf"] if path.is_dir() else [path.parent]
    found = [file for folder in folders for file in sorted(folder.glob("*metadata.json"))]
    for metadata in [path] if path.suffix.lower() == ".json" else found:
        if "FormTable" in (components := _described(metadata)):
            return components
    return {
        kind: _Component(folder / name, ",", _USUAL_NAMES)
        for folder in folders
        for kind, name in _USUAL_FILES.items()
        if path.suffix.lower() != ".json" and (folder / name).is_file()
    }


def _described(metadata: Path) -> dict[str, _Component]:
    def term(address: str) -> str:
        return address.rpartition("#")[2]

    components = {}
    try:
        description = json.loads(read_bytes(metadata))
        for table in description.get("tables", []):
            columns = table["tableSchema"]["columns"]
            names = {term(column.get("propertyUrl", "")): str(column["name"]) for column in columns}
            delimiter = (table.get("dialect") or description.get("dialect") or {}).get("delimiter", ",")
            if delimiter not in (",", ";", "\t", "|") or not table["url"].isprintable():
                raise ValueError(table["url"])
            component = _Component(metadata.parent / table["url"], delimiter, _USUAL_NAMES | names)
            components[term(table.get("dc:conformsTo", ""))] = component
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise DecipherError(f"{metadata} is not valid CLDF metadata.") from error
    return components
