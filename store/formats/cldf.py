"""CLDF word lists, through pycldf. Reading joins their tables into one."""

import csv
import json
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from solver.errors import DecipherError
from solver.progress import stoppable, tracked
from store.formats.aligned import AlignedWord
from store.formats.files import read_bytes, tidy, unreadable
from store.formats.tables import Row, Table

_OTHER_TABLES = {
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
}
# The library has no error of its own.
_FAULTS = (ValueError, LookupError, TypeError, AttributeError, AssertionError, csv.Error, zipfile.BadZipFile)


def is_cldf(path: Path) -> bool:
    try:
        beside_metadata = path.name == "forms.csv" and any(path.parent.glob("*metadata.json"))
        return path.is_dir() or path.suffix.lower() == ".json" or beside_metadata
    except OSError as error:
        raise unreadable(path, error) from error


def read(path: Path) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):
            dataset = stoppable(f"opening {path.name}", lambda: _open(path))
            header = ["ID", "Language", "Language_ID", "Concept", "Form", "Segments", "Cognateset_ID"]
            return Table.of(
                dataset.directory / str(dataset["FormTable"].url), "CLDF", header, _forms(dataset)
            )
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from error
    except _FAULTS as error:
        raise DecipherError(f"{path} is not valid CLDF ({error}).") from error


def _open(path: Path) -> Any:
    from pycldf import Dataset, Wordlist

    folders, named = [path, path / "cldf"] if path.is_dir() else [path.parent], path.suffix.lower() == ".json"
    found = [file for folder in folders for file in sorted(folder.glob("[!.]*.json"))]
    for file in [path] if named else found:
        if _describes_forms(file, named or "metadata" in file.name):
            return Dataset.from_metadata(file)
    for folder in (folder for folder in folders if not named and (folder / "forms.csv").is_file()):
        dataset = Wordlist.from_metadata(folder)
        for kind in (kind for kind, name in _OTHER_TABLES.items() if (folder / name).is_file()):
            dataset.add_component(kind)
        return dataset
    raise DecipherError(f"{path} is {'not a' if path.is_file() else 'a folder with no'} CLDF word list.")


def _describes_forms(file: Path, strict: bool) -> bool:
    with suppress(*[] if strict else (*_FAULTS, DecipherError)):
        description = json.loads(read_bytes(file))
        tables = description.get("tables", []) if isinstance(description, dict) else []
        if not any(table.get("dc:conformsTo", "").endswith("#FormTable") for table in tables):
            return False
        links = [
            part.get(key) for part in (description, *tables) for key in ("url", "tableSchema", "dialect")
        ]
        if not any(isinstance(link, str) and "://" in link for link in links) and "@base" not in str(
            description
        ):
            return True
        raise DecipherError(f"{file} refers to files on the web, which are never fetched. Use a whole copy.")
    return False


def _records(dataset: Any, kind: str, *terms: str) -> Iterator[tuple[int, list[list[str]]]]:
    """Each row's line, and its values for these terms."""
    if (table := dataset.get(kind)) is None:
        return
    for column in table.tableSchema.columns:
        column.required, column.datatype = False, None  # A slip in a column that we do not use is no fault.
    usual = {"cognatesetReference": "Cognateset_ID", "segmentSlice": "Segment_Slice"}
    names = [getattr(dataset.get((table, term)), "header", usual.get(term)) for term in terms]
    for _, line, row in tracked(table.iterdicts(with_metadata=True), f"reading {table.url}"):
        cells = (cell if isinstance(cell := row.get(name), list) else [cell] for name in names)
        yield line, [[tidy(value) for value in cell if value] for cell in cells]


def _forms(dataset: Any) -> Iterator[Row]:
    languages, concepts = (
        {key[0]: name[0] for _, (key, name) in _records(dataset, kind, "id", "name") if key and name}
        for kind in ("LanguageTable", "ParameterTable")
    )
    if len(set(languages.values())) < len(languages):
        languages = {}  # Dialects may share a name, and then only their ids tell them apart.
    wholes, parts = (defaultdict[str, list[str]](list) for _ in range(2))
    terms: Sequence[str] = "formReference", "cognatesetReference", "segmentSlice"
    for _, (form, names, slices) in _records(dataset, "CognateTable", *terms):
        (parts if slices else wholes)["".join(form)] += names
    terms = "id", "languageReference", "parameterReference", "form", "segments", "cognatesetReference"
    for line, (keys, lects, meanings, form, segments, sets) in _records(dataset, "FormTable", *terms):
        key, language = "".join(keys), "".join(lects)
        # Words are cognate if all their parts are. The quotation marks keep a set named 0 a set.
        sets = [*wholes[key], "+".join(parts[key])] if key in wholes or key in parts else sets
        cognates = "|".join(f"“{name}”" for name in sets if name)
        glosses = "|".join(concepts.get(meaning, meaning) for meaning in meanings)
        name = languages.get(language, language)
        yield line, [key, name, language, glosses, "|".join(form), " ".join(segments), cognates]


def write(folder: Path, words: Iterable[AlignedWord], description: str) -> None:
    from pycldf import Wordlist

    dataset = Wordlist.in_dir(folder)
    dataset.properties["dc:description"] = description
    for kind in (*_OTHER_TABLES, "CognatesetTable"):
        dataset.add_component(kind)
    dataset.add_columns("FormTable", {"name": "Local_ID", "dc:description": "The word's ids in its source."})
    languages: dict[str, int] = {}
    concepts: dict[str, int] = {}
    forms, cognates = [], []
    for key, word in enumerate(words, 1):
        forms.append(
            {
                "ID": key,
                "Language_ID": languages.setdefault(word.language, len(languages) + 1),
                "Parameter_ID": concepts.setdefault(word.concept, len(concepts) + 1),
                "Form": word.entry.written,
                "Segments": word.segments,
                "Local_ID": "|".join(word.entry.ids),
            }
        )
        if word.paired:
            cognates.append(
                {"ID": key, "Form_ID": key, "Cognateset_ID": word.set, "Alignment": word.alignment}
            )
    tables: dict[str, Any] = {
        "FormTable": forms,
        "LanguageTable": [{"ID": key, "Name": name} for name, key in languages.items()],
        "ParameterTable": [{"ID": key, "Name": name} for name, key in concepts.items()],
        "CognateTable": cognates,
        "CognatesetTable": [{"ID": key} for key in dict.fromkeys(row["Cognateset_ID"] for row in cognates)],
    }
    dataset.write(**{kind: tracked(rows, "writing the tables") for kind, rows in tables.items()})
