"""Both lists as cognate sets with alignments, which LingPy and CLDF hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import NamedTuple

from solver.lexicon import Entry, Lexicon, Word
from solver.progress import tracked
from solver.solution import Candidate, alignment

GAP = "-"

# What those formats take for a gap, a boundary or `grapheme/sound`, with look-alikes that are signs to them.
_RESERVED = {GAP: "‐", "+": "＋", "_": "＿", "#": "＃", "(": "（", ")": "）"}

# The known word's letters, each with what the lost word has above it, and the signs that precede it.
Slots = list[tuple[list[str], str]]


class AlignedWord(NamedTuple):
    language: str
    entry: Entry
    concept: str
    set: int  # A word with no pair has a set of its own.
    alignment: list[str]
    paired: bool

    @property
    def segments(self) -> list[str]:
        return [token for token in self.alignment if token != GAP]


def aligned_words(lost: Lexicon, known: Lexicon, pairs: Sequence[Candidate]) -> Iterator[AlignedWord]:
    distinct = lost.name and known.name and lost.name.casefold() != known.name.casefold()
    lost_name, known_name = (lost.name, known.name) if distinct else ("lost", "known")
    # Several lost entries may share a known one. They make one cognate set, for each of its variants.
    sets = defaultdict(list)
    for pair in pairs:
        sets[pair.known, pair.known_variant].append(pair)
    numbers = count(1)

    def concept(entry: Entry, cognate: Entry) -> str:
        return "|".join(entry.glosses or cognate.glosses) or cognate.written

    for (text, _), members in tracked(sets.items(), "writing the pairs"):
        cognate, number = known.by_text[text], next(numbers)
        entries = [lost.by_text[pair.lost] for pair in members]
        *words, letters = _aligned(members, entries, cognate)
        for entry, signs in zip(entries, words, strict=True):
            yield AlignedWord(lost_name, entry, concept(entry, cognate), number, signs, True)
        yield AlignedWord(known_name, cognate, concept(cognate, cognate), number, letters, True)
    paired, cognates = {pair.lost for pair in pairs}, {pair.known for pair in pairs}
    for name, lexicon, done in ((lost_name, lost, paired), (known_name, known, cognates)):
        for entry in tracked(lexicon.entries, "writing the other words"):
            if entry.text not in done:
                signs = _tokens(entry.variants[0])
                yield AlignedWord(name, entry, concept(entry, entry), next(numbers), signs, False)


def _aligned(pairs: Sequence[Candidate], entries: Sequence[Entry], cognate: Entry) -> list[list[str]]:
    """The lost words and then the known word, with gaps that make them equally long."""
    letters = cognate.variants[pairs[0].known_variant]
    grids = [_slots(pair, entry, cognate) for pair, entry in zip(pairs, entries, strict=True)]
    grids.append([([], letter) for letter in [*_tokens(letters), GAP]])
    rows: list[list[str]] = [[] for _ in grids]
    for slots in zip(*grids, strict=True):
        width = max(len(extra) for extra, _ in slots)
        for row, (extra, token) in zip(rows, slots, strict=True):
            row += [*extra, *[GAP] * (width - len(extra)), token]
    return [row[:-1] for row in rows]


def _slots(pair: Candidate, entry: Entry, cognate: Entry) -> Slots:
    """A last slot holds the signs after the last letter. A syllabic sign stands over its first letter."""
    signs, letters = entry.variants[pair.lost_variant], cognate.variants[pair.known_variant]
    # A pair that no run has aligned is set out from the left.
    columns = alignment(pair, entry, cognate) or [
        (sign, (letter,) if letter else ()) for sign, letter in zip_longest(signs, letters, fillvalue="")
    ]
    slots: Slots = []
    extra: list[str] = []
    for sign, value in columns:
        tokens = _tokens((sign,)) if sign else [GAP]
        if not value:
            extra += tokens
        for token in [*tokens, GAP, GAP][: len(value)]:
            slots.append((extra, token))
            extra = []
    return [*slots, (extra, GAP)]


def _tokens(word: Word) -> list[str]:
    return [_RESERVED.get(sign, sign).replace("/", "／") for sign in word]
