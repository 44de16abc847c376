"""The lexicons."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import starmap
from sys import intern
from typing import Any, NamedTuple

from solver.lexicon import Entry, Intact, Lexicon, Side
from solver.progress import report, tracked
from store import sounds, versions
from store.projects.connection import ProjectFile
from store.words.splitting import Splitting

ENTRY_COLUMNS = "text, variants, glosses, frequency, sources, fragment, intact, ids, headword"
INSERT_ENTRY = f"insert into entries (side, {ENTRY_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

_PLAIN = Splitting("letters")
# Format 1 had neither setting, and did neither.
_AS_IN_FORMAT_1 = {"editor_marks": False, "fold_accents": False}
_json = json.JSONEncoder(ensure_ascii=False).encode
_parse = json.JSONDecoder().raw_decode  # On short texts, four times as fast as `json.loads`.


class Heading(NamedTuple):
    """What is known of a lexicon without loading it."""

    name: str
    size: int
    illegible: frozenset[str]
    splitting: Splitting
    segmented: bool  # A file gave the signs, so they are never split again.


def save_lexicon(
    file: ProjectFile, side: Side, lexicon: Lexicon, splitting: Splitting = _PLAIN, *, segmented: bool = False
) -> None:
    """Replace one side. Everything else refers to entries by their text, and so stays."""
    rows = [row_of(entry) for entry in tracked(lexicon.entries, f"packing the {side} words")]
    illegible = " ".join(sorted(lexicon.illegible))
    version = hashlib.sha256(_json([illegible, rows]).encode()).hexdigest()[:16]
    signs = lexicon.signs
    with file.writing() as db:
        _replace_rows(file, side, rows)
        _replace_signs(file, side, signs)
        db.execute(
            "insert or replace into lexicons values (?, ?, ?, ?, ?)",
            (side, lexicon.name, len(rows), illegible, _json(asdict(splitting) | {"segmented": segmented})),
        )
        versions.mark(file, side, version)
        if side == "known":
            sounds.save(file, lexicon)


def save_found(file: ProjectFile, lexicon: Lexicon) -> None:
    """The lost list under another cut of the same text. Its version stays."""
    with file.writing() as db:
        replace_entries(file, "lost", lexicon.entries)
        _replace_signs(file, "lost", lexicon.signs)
        db.execute("update lexicons set size = ? where side = 'lost'", (len(lexicon.entries),))


def _replace_signs(file: ProjectFile, side: Side, signs: Counter[str]) -> None:
    with file.writing() as db:
        db.execute("delete from signs where side = ?", (side,))
        db.executemany("insert into signs values (?, ?, ?)", ((side, *sign) for sign in signs.most_common()))


def save_originals(file: ProjectFile, side: Side, entries: Iterable[Entry]) -> None:
    """Keep the words of a side's lists as written, apart from its text and whatever the splitting drops."""
    replace_entries(file, f"original {side}", entries)


def originals(file: ProjectFile, side: Side) -> list[Entry]:
    return entries(file, f"original {side}")


def replace_entries(file: ProjectFile, shelf: str, new: Iterable[Entry]) -> None:
    """A `shelf` is a side, or another name under which entries are kept."""
    _replace_rows(file, shelf, list(map(row_of, new)))


def entries(file: ProjectFile, shelf: str) -> list[Entry]:
    with file.reading():
        size = file.value("select count(*) from entries where side = ?", (shelf,))
        return _entries(file, shelf, size) if size else []


def heading(file: ProjectFile, side: Side) -> Heading:
    rows = file.rows("select name, size, illegible, splitting from lexicons where side = ?", (side,))
    name, size, illegible, splitting = rows[0] if rows else ("", 0, "", "{}")
    return Heading(name, size, frozenset(illegible.split()), *splitting_of(json.loads(splitting)))


def splitting_of(fields: dict[str, Any]) -> tuple[Splitting, bool]:
    """From its JSON, with whether the list is segmented."""
    segmented = fields.pop("segmented", False)
    return Splitting.from_json(fields and _AS_IN_FORMAT_1 | fields), segmented


def lexicon(file: ProjectFile, side: Side) -> Lexicon:
    with file.reading():
        about = heading(file, side)
        return Lexicon(_entries(file, side, about.size), about.name, about.illegible)


def entries_named(file: ProjectFile, side: Side, name: str) -> list[str]:
    """Those with this spelling or variant. A homophone's id may follow it in brackets."""
    word = name.rpartition(" (")[0] or name
    sql = f"select {ENTRY_COLUMNS} from entries where side = ? and instr(text, ?) order by text"
    return [
        entry.text
        for entry in starmap(entry_of, file.rows(sql, (side, word)))
        if name in (entry.written, *map(str.strip, entry.written.split("|")))
        or name in (f"{entry.written} ({key})" for key in (*entry.ids, *entry.glosses))
    ]


@dataclass(frozen=True)
class EntryTexts:
    """One side's entries as a container, for checks that should not load them all."""

    file: ProjectFile
    side: Side

    def __contains__(self, text: object) -> bool:
        return bool(self.file.rows("select 1 from entries where side = ? and text = ?", (self.side, text)))


def signs(file: ProjectFile, side: Side) -> Counter[str]:
    """The same as the lexicon's `signs`, commonest first."""
    rows = file.rows("select sign, entries from signs where side = ? order by entries desc, sign", (side,))
    return Counter(dict(rows))


def entries_text(entries: Iterable[Entry]) -> str:
    """Entries as JSON, for a list that is kept whole and never searched."""
    return _json([row_of(entry) for entry in entries])


def entries_from(text: str) -> list[Entry]:
    return [entry_of(*row) for row in json.loads(text)]


def _replace_rows(file: ProjectFile, side: str, rows: list[tuple[object, ...]]) -> None:
    with file.writing() as db:
        report(f"saving the {side} words", 0)
        db.execute("delete from entries where side = ?", (side,))
        db.executemany(
            INSERT_ENTRY,
            ((side, *row) for row in tracked(rows, f"saving the {side} words")),
        )


def _entries(file: ProjectFile, side: str, size: int) -> list[Entry]:
    # The plus sign keeps SQLite off the index, which would cost a sort.
    sql = f"select {ENTRY_COLUMNS} from entries where +side = ? order by id"
    with file.streaming(sql, (side,), f"loading the {side} words", size) as rows:
        return list(starmap(entry_of, rows))


def row_of(entry: Entry) -> tuple[object, ...]:
    return (
        entry.text,
        "|".join(map(" ".join, entry.variants)),
        _json(entry.glosses) if entry.glosses else None,
        entry.frequency,
        _json(entry.sources) if entry.sources else None,
        int(entry.fragment),
        entry.intact,
        _json(entry.ids) if entry.ids else None,
        entry.headword,
    )


def entry_of(
    text: str,
    variants: str,
    glosses: str | None,
    frequency: int,
    sources: str | None,
    fragment: int,
    intact: Intact = "",
    ids: str | None = None,
    headword: str = "",
) -> Entry:
    return Entry(
        text,
        # Interned, a sign costs one string however many words use it.
        tuple([tuple(map(intern, variant.split(" "))) for variant in variants.split("|")]),
        tuple(_parse(glosses)[0]) if glosses else (),
        frequency,
        tuple(_parse(sources)[0]) if sources else (),
        bool(fragment),
        intact,
        tuple(_parse(ids)[0]) if ids else (),
        headword,
    )
