"""Gold pairs: from the cognate sets of a table, or from a file whose words name entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from solver.errors import DecipherError
from solver.lexicon import Entry
from solver.progress import tracked
from store.formats.mappings import Pair
from store.words.folding import is_capitalised
from store.words.lists import WordList
from store.words.records import concept_key
from store.words.splitter import Splitter
from store.words.splitting import folded

MAX_GOLD_PAIRS = 1_000_000

# If one id turns up under this share of the concepts, each concept numbers its sets afresh.
_AFRESH = 0.75


def cognate_pairs(lost: WordList, known: WordList) -> list[Pair]:
    """The entries of one table that share a row or a cognate set."""
    members = [list(_members(words)) for words in (lost, known)]
    uses = {(concept, name) for side in members for concept, name, _ in side if concept}
    widest = max(Counter(name for _, name in uses).values(), default=0)
    afresh = widest >= max(2, _AFRESH * len({concept for concept, _ in uses}))
    lost_sets, known_sets = sets = [defaultdict[object, list[str]](list) for _ in members]
    for side, words in zip(members, sets, strict=True):
        for concept, name, text in side:
            words[concept if afresh else "", name].append(text)
    if sum(len(words) * len(known_sets[name]) for name, words in lost_sets.items()) > MAX_GOLD_PAIRS:
        raise DecipherError(f"The cognate sets are past the limit of {MAX_GOLD_PAIRS:,} gold pairs.")
    pairs = ((a, b) for name, words in lost_sets.items() for a in words for b in known_sets[name])
    return list(dict.fromkeys(pairs))


def _members(words: WordList) -> Iterator[tuple[str, str, str]]:
    """As (concept, set, entry)."""
    for entry in tracked(words.lexicon.entries, "finding the cognate sets"):
        for record in words.records.get(entry.text, ()):
            concept = concept_key("|".join(record.glosses))
            yield from ((concept, name, entry.text) for name in record.cognate_sets)


def as_entries(
    rows: list[tuple[Pair, Pair]], lost: WordList, known: WordList
) -> tuple[list[Pair], list[Pair]]:
    """The pairs with each word, or variant, as the entries that it names; and the pairs that name none."""
    lost_entries, known_entries = _Finder(lost), _Finder(known)
    found, strangers = [], []
    for (word, cognate), clues in tracked(rows, "matching the gold"):
        matches = [(a, b) for a in lost_entries(word, clues[0]) for b in known_entries(cognate, clues[1])]
        found += matches
        if not matches:
            strangers.append((word, cognate))
    return list(dict.fromkeys(found)), list(dict.fromkeys(strangers))


class _Finder:
    def __init__(self, words: WordList) -> None:
        self._entries, self._fold = words.lexicon.by_text, Splitter(words.splitting).fold
        self._by_spelling: dict[str, list[Entry]] = defaultdict(list)
        for entry in words.lexicon.entries:
            if entry.headword or "|" in entry.text:
                for spelling in dict.fromkeys([entry.written, *map(str.strip, entry.written.split("|"))]):
                    self._by_spelling[spelling].append(entry)

    def __call__(self, word: str, clues: str) -> list[str]:
        """Among homophones, `clues` may give the gloss or the id of the one that is meant."""
        if word in self._entries or (word := self._fold(word)) in self._entries:
            return [word]
        if is_capitalised(word) and word not in self._by_spelling and folded(word) in self._entries:
            return [folded(word)]
        if "|" in word and word not in self._by_spelling:
            return [text for variant in word.split("|") for text in self(variant.strip(), clues)]
        entries, told = self._by_spelling.get(word, []), set(clues.split("|"))
        meant = [entry for entry in entries if told.intersection((*entry.glosses, *entry.ids))]
        return [entry.text for entry in meant or entries]
