"""The lexicons, the running text and the gold."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from itertools import starmap
from sys import intern
from typing import NamedTuple

from solver.lexicon import SIDES, Entry, Lexicon, Side
from store import versions
from store.project import ProjectFile
from store.reading.options import Splitting, folded
from store.waiting import report, tracked

_ENTRY = "text, variants, glosses, frequency, sources, fragment"
_PLAIN = Splitting()
_GOLD = "gold_pairs", "gold_mappings"
_json = json.JSONEncoder(ensure_ascii=False).encode
_parse = json.JSONDecoder().raw_decode  # On short texts, four times as fast as `json.loads`.

# A line of running text, as its reference and its text.
Line = tuple[str, str]
_Pair = tuple[str, str]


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
    rows = [_row(entry) for entry in tracked(lexicon.entries, f"packing the {side} words")]
    illegible = " ".join(sorted(lexicon.illegible))
    version = hashlib.sha256(_json([illegible, rows]).encode()).hexdigest()[:16]
    signs = lexicon.signs.most_common()
    with file.writing() as db:
        _replace_entries(file, side, rows)
        db.execute("delete from signs where side = ?", (side,))
        db.execute(
            "insert or replace into lexicons values (?, ?, ?, ?, ?)",
            (side, lexicon.name, len(rows), illegible, _json(asdict(splitting) | {"segmented": segmented})),
        )
        db.executemany("insert into signs values (?, ?, ?)", ((side, *sign) for sign in signs))
        versions.mark(file, side, version)


def save_originals(file: ProjectFile, side: Side, entries: Iterable[Entry]) -> None:
    """Keep a side's words as written, so that a splitting that merges or drops some can be undone."""
    _replace_entries(file, f"original {side}", list(map(_row, entries)))


def originals(file: ProjectFile, side: Side) -> list[Entry]:
    with file.reading():
        size = file.value("select count(*) from entries where side = ?", (f"original {side}",))
        return _entries(file, f"original {side}", size) if size else []


def heading(file: ProjectFile, side: Side) -> Heading:
    rows = file.rows("select name, size, illegible, splitting from lexicons where side = ?", (side,))
    name, size, illegible, splitting = rows[0] if rows else ("", 0, "", "{}")
    fields = json.loads(splitting)
    segmented = fields.pop("segmented", False)
    return Heading(name, size, frozenset(illegible.split()), Splitting.from_json(fields), segmented)


def lexicon(file: ProjectFile, side: Side) -> Lexicon:
    with file.reading():
        about = heading(file, side)
        return Lexicon(_entries(file, side, about.size), about.name, about.illegible)


def entries_with_variant(file: ProjectFile, side: Side, variant: str) -> list[str]:
    rows = file.rows("select text from entries where side = ? and instr(text, ?)", (side, variant))
    return [text for (text,) in rows if variant in map(str.strip, text.split("|"))]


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


def save_lines(file: ProjectFile, lines: Iterable[Line]) -> None:
    """Replace the running text."""
    with file.writing() as db:
        db.execute("delete from lines")
        db.executemany("insert into lines (reference, text) values (?, ?)", tracked(lines, "saving the text"))


def lines(file: ProjectFile) -> list[Line]:
    return file.rows("select reference, text from lines order by id")


def add_gold(file: ProjectFile, pairs: Iterable[_Pair] = (), mappings: Iterable[_Pair] = ()) -> None:
    with file.writing() as db:
        db.executemany("insert or ignore into gold_pairs values (?, ?)", tracked(pairs, "saving the gold"))
        db.executemany("insert or ignore into gold_mappings values (?, ?)", mappings)


def respell_gold(
    file: ProjectFile, pair: Callable[[str, str], _Pair], mapping: Callable[[str, str], _Pair]
) -> None:
    with file.writing() as db:
        pairs, mappings = (file.rows(f"select * from {table} order by rowid") for table in _GOLD)
        for table in _GOLD:
            db.execute(f"delete from {table}")
        add_gold(file, starmap(pair, pairs), starmap(mapping, mappings))


def gold_pairs(file: ProjectFile) -> list[_Pair]:
    return _gold(file, "gold_pairs")


def gold_mappings(file: ProjectFile) -> list[_Pair]:
    return _gold(file, "gold_mappings")


def gold_size(file: ProjectFile) -> tuple[int, int]:
    """The numbers of gold pairs and of gold mappings."""
    return file.value("select count(*) from gold_pairs"), file.value("select count(*) from gold_mappings")


def stamp(file: ProjectFile) -> tuple[int, ...]:
    """It changes with the gold and the running text, which make no result stale and so have no version."""
    return *gold_size(file), file.value("select count(*) from lines")


def entries_text(entries: Iterable[Entry]) -> str:
    """Entries as JSON, for a list that is kept whole and never searched."""
    return _json([_row(entry) for entry in entries])


def entries_from(text: str) -> list[Entry]:
    return [_entry(*row) for row in json.loads(text)]


def _gold(file: ProjectFile, table: str) -> list[_Pair]:
    """In small letters for a side that folds its case. The table keeps the capitals, in case that ends."""
    with file.reading():
        rows = file.rows(f"select * from {table} order by rowid")
        left, right = (folded if heading(file, side).splitting.fold_case else str for side in SIDES)
    return list(dict.fromkeys((left(lost), right(known)) for lost, known in rows))


def _replace_entries(file: ProjectFile, side: str, rows: list[tuple[object, ...]]) -> None:
    with file.writing() as db:
        report(f"saving the {side} words", 0)
        db.execute("delete from entries where side = ?", (side,))
        db.executemany(
            f"insert into entries (side, {_ENTRY}) values (?, ?, ?, ?, ?, ?, ?)",
            ((side, *row) for row in tracked(rows, f"saving the {side} words")),
        )


def _entries(file: ProjectFile, side: str, size: int) -> list[Entry]:
    # The plus sign keeps SQLite off the index, which would cost a sort.
    sql = f"select {_ENTRY} from entries where +side = ? order by id"
    with file.streaming(sql, (side,), f"loading the {side} words", size) as rows:
        return list(starmap(_entry, rows))


def _row(entry: Entry) -> tuple[object, ...]:
    return (
        entry.text,
        "|".join(map(" ".join, entry.variants)),
        _json(entry.glosses) if entry.glosses else None,
        entry.frequency,
        _json(entry.sources) if entry.sources else None,
        int(entry.fragment),
    )


def _entry(
    text: str, variants: str, glosses: str | None, frequency: int, sources: str | None, fragment: int
) -> Entry:
    return Entry(
        text,
        # Interned, a sign costs one string however many words use it.
        tuple([tuple(map(intern, variant.split(" "))) for variant in variants.split("|")]),
        tuple(_parse(glosses)[0]) if glosses else (),
        frequency,
        tuple(_parse(sources)[0]) if sources else (),
        bool(fragment),
    )
