"""The right pairs and mappings, which only measure results."""

from collections.abc import Callable, Iterable
from itertools import starmap

from solver.lexicon import SIDES
from solver.progress import tracked
from store.projects.connection import ProjectFile
from store.words import heading
from store.words.splitting import folded

_GOLD = "gold_pairs", "gold_mappings"


_Pair = tuple[str, str]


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


def _gold(file: ProjectFile, table: str) -> list[_Pair]:
    """In small letters for a side that folds its case. The table keeps the capitals, in case that ends."""
    with file.reading():
        rows = file.rows(f"select * from {table} order by rowid")
        left, right = (folded if heading(file, side).splitting.fold_case else str for side in SIDES)
    return list(dict.fromkeys((left(lost), right(known)) for lost, known in rows))
