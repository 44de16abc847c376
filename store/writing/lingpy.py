"""A LingPy word list, which EDICTOR opens too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, zip_longest

from solver.lexicon import Entry, Lexicon, Word
from solver.progress import tracked
from solver.solution import Candidate, alignment
from store.reading.files import tidy
from store.writing.sheets import Cell, Sheet, as_tsv

GAP = "-"

# What LingPy takes for a gap, a boundary or `grapheme/sound`, with look-alikes that it takes for signs.
_RESERVED = {GAP: "‐", "+": "＋", "_": "＿", "#": "＃", "(": "（", ")": "）"}

# The known word's letters, each with what the lost word has above it, and the signs that precede it.
Slots = list[tuple[list[str], str]]


def as_lingpy(lost: Lexicon, known: Lexicon, pairs: Sequence[Candidate], comments: Iterable[str]) -> str:
    header = ["ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "ALIGNMENT"]
    rows = ([number, *row] for number, row in enumerate(_rows(lost, known, pairs), 1))
    return "".join(f"# {tidy(comment)}\n" for comment in comments) + as_tsv(Sheet("", header, rows))


def _rows(lost: Lexicon, known: Lexicon, pairs: Sequence[Candidate]) -> Iterator[list[Cell]]:
    distinct = lost.name and known.name and lost.name.casefold() != known.name.casefold()
    lost_name, known_name = (lost.name, known.name) if distinct else ("lost", "known")
    # Several lost entries may share a known one. They make one cognate set, for each of its variants.
    sets = defaultdict(list)
    for pair in pairs:
        sets[pair.known, pair.known_variant].append(pair)
    numbers = count(1)

    def row(
        language: str, entry: Entry, concept: Entry, cognate_id: int, aligned: Sequence[str]
    ) -> list[Cell]:
        tokens = [token for token in aligned if token != GAP]
        gloss = "|".join(entry.glosses or concept.glosses) or concept.text
        return [language, gloss, entry.text, " ".join(tokens), cognate_id, " ".join(aligned)]

    for (text, _), members in tracked(sets.items(), "writing the pairs"):
        cognate, cognate_id = known.by_text[text], next(numbers)
        entries = [lost.by_text[pair.lost] for pair in members]
        *words, letters = _aligned(members, entries, cognate)
        for entry, signs in zip(entries, words, strict=True):
            yield row(lost_name, entry, cognate, cognate_id, signs)
        yield row(known_name, cognate, cognate, cognate_id, letters)
    paired, cognates = {pair.lost for pair in pairs}, {pair.known for pair in pairs}
    for language, lexicon, done in ((lost_name, lost, paired), (known_name, known, cognates)):
        for entry in tracked(lexicon.entries, "writing the other words"):
            if entry.text not in done:
                yield row(language, entry, entry, next(numbers), _tokens(entry.variants[0]))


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
