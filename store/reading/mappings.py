"""Files of pairs: signs with their values, or words with their cognates or translations."""

from collections import defaultdict
from pathlib import Path

from solver.errors import DecipherError
from solver.progress import tracked
from store.reading.lists import WordList
from store.reading.options import Source
from store.reading.signs import Splitter
from store.reading.tables import read_table

MAX_GOLD_PAIRS = 1_000_000

Pair = tuple[str, str]

_LEFT, _RIGHT = ("lost", "sign"), ("known", "value", "letter")


def read_mappings(path: Path) -> list[Pair]:
    """The columns `sign` and `value`, or `lost` and `known`, or else the first two."""
    cog = path.suffix.lower() == ".cog"
    table = read_table(Source(path), _LEFT, headed=cog)
    left, right = table.find(*_LEFT), table.find(*_RIGHT)
    if left is None or right is None:
        left, right = 0, 1
    pairs = []
    for line, cells in table.rows():
        if table.width == 1 and len(cells := cells[0].split()) != 2:
            raise DecipherError(f"{path}, line {line}: two columns are expected, with a tab between them.")
        if cells[left] and cells[right] and not (cog and "_" in (cells[left], cells[right])):
            pairs.append((cells[left], cells[right]))
    if pairs and not table.header and _is_header(pairs):
        del pairs[0]
    if not pairs:
        raise DecipherError(f"{path} has no pairs.")
    return list(dict.fromkeys(pairs))


def _is_header(pairs: list[Pair]) -> bool:
    """Whether the first row names two scripts, above rows of signs and values that are all shorter."""
    first, *rest = pairs
    if first[0].casefold() in _LEFT and first[1].casefold() in _RIGHT:
        return True
    return bool(rest) and min(map(len, first)) > 2 and all(len(value) <= 2 for _, value in rest)


def cognate_pairs(lost: WordList, known: WordList) -> list[Pair]:
    """The entries of one table that share a row or a cognate set."""
    lost_sets, known_sets = _cognate_sets(lost), _cognate_sets(known)
    if sum(len(words) * len(known_sets[name]) for name, words in lost_sets.items()) > MAX_GOLD_PAIRS:
        raise DecipherError(f"The cognate sets are past the limit of {MAX_GOLD_PAIRS:,} gold pairs.")
    pairs = ((a, b) for name, words in lost_sets.items() for a in words for b in known_sets[name])
    return list(dict.fromkeys(pairs))


def _cognate_sets(words: WordList) -> defaultdict[str, list[str]]:
    sets = defaultdict(list)
    for entry in tracked(words.lexicon.entries, "finding the cognate sets"):
        for record in words.records[entry.text]:
            for name in record.cognate_sets:
                sets[name].append(entry.text)
    return sets


def as_entries(pairs: list[Pair], lost: WordList, known: WordList) -> tuple[list[Pair], list[Pair]]:
    """The pairs with each word, or variant, as the entries that it names; and the pairs that name none."""
    lost_entries, known_entries = _Finder(lost), _Finder(known)
    found, strangers = [], []
    for word, cognate in tracked(pairs, "matching the gold"):
        matches = [(a, b) for a in lost_entries(word) for b in known_entries(cognate)]
        found += matches
        if not matches:
            strangers.append((word, cognate))
    return list(dict.fromkeys(found)), strangers


class _Finder:
    def __init__(self, words: WordList) -> None:
        self._entries, self._fold = words.lexicon.by_text, Splitter(words.splitting).fold
        self._by_variant = defaultdict(list)
        for text in self._entries:
            for variant in text.split("|") if "|" in text else ():
                self._by_variant[variant.strip()].append(text)

    def __call__(self, word: str) -> list[str]:
        if (word := self._fold(word)) in self._entries:
            return [word]
        if "|" in word:
            return [text for variant in word.split("|") for text in self(variant.strip())]
        return self._by_variant.get(word, [])
