"""A text with few word dividers or none, and the words that a cut makes of it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from solver.decisions import ON_GAPS, Decision, Kind
from solver.errors import DecipherError
from solver.lexicon import MAX_WORD_LENGTH, Entry, Intact, Lexicon, Word

MAX_PASSAGE_LENGTH = 100_000

# A byte for each sign of a text: the percent probability that a word begins there, plus `BEGINS` if one does.
Cut = bytes
BEGINS = 128
CERTAIN = BEGINS + 100

_LEAST_RECURRING = 1000  # With fewer, a search needs the other words too.
_NO_WORDS = Lexicon(())


class Passage(NamedTuple):
    """The signs between two boundaries that are written, as they are stored."""

    line: str  # Its line's name, which is unique in the text.
    start: int  # The number of signs before it in its line.
    signs: Word
    seen: Word = ()  # If an editor has supplied some of them: the same, with those illegible.
    broken: tuple[bool, bool] = (False, False)  # Whether signs are lost before it, and after it.
    source: str = ""  # Its line's reference, if it has one.


@dataclass(frozen=True)
class Text:
    """`first` is the cut that was made from the text alone, and `cut` is the one in force."""

    passages: Sequence[Passage]
    first: Cut = b""
    cut: Cut = b""
    joint: str = ""  # What an entry's text has between its signs.
    reverse: bool = False
    min_length: int = 1
    listed: Lexicon = _NO_WORDS  # The entries that are there under any cut, and the illegible marks.

    def __post_init__(self) -> None:
        for passage in self.passages:
            if len(passage.signs) > MAX_PASSAGE_LENGTH:
                raise DecipherError(
                    f"Line {passage.line} is past the limit of {MAX_PASSAGE_LENGTH:,} signs with no divider. "
                    "Break it into several lines."
                )

    @cached_property
    def offsets(self) -> list[int]:
        """Where each passage begins in a cut, and then the cut's length."""
        return list(accumulate((len(passage.signs) for passage in self.passages), initial=0))

    @cached_property
    def by_line(self) -> dict[str, list[int]]:
        """The numbers of each line's passages."""
        found = defaultdict(list)
        for number, passage in enumerate(self.passages):
            found[passage.line].append(number)
        return dict(found)

    def _find(self, line: str, position: int) -> tuple[int, int] | None:
        for number in self.by_line.get(line, ()):
            if 0 < (at := position - self.passages[number].start) < len(self.passages[number].signs):
                return number, at
        return None

    def place(self, line: str, position: int) -> int | None:
        """In a cut, of the gap after so many signs of a line. None unless it is inside a passage."""
        return (found := self._find(line, position)) and self.offsets[found[0]] + found[1]

    def gap(self, line: str, position: int) -> str:
        """A decision's name for that gap, or "". It has the signs on both sides, so that it cannot slip."""
        return f"{position} {'|'.join(signs)}" if (signs := self.beside(line, position)) else ""

    def beside(self, line: str, position: int) -> Word:
        """The two signs of that gap, or none."""
        found = self._find(line, position)
        return self.passages[found[0]].signs[found[1] - 1 : found[1] + 1] if found else ()

    def place_of(self, decision: Decision) -> int | None:
        line, position = decision.subject, position_in(decision.target)
        return self.place(line, position) if self.gap(line, position) == decision.target else None

    def fits(self, decision: Decision) -> bool:
        return self.place_of(decision) is not None

    def fixed(self, decisions: Iterable[Decision]) -> dict[int, bool]:
        """The places that are decided, with whether a word begins there."""
        on_gaps = (each for each in decisions if each.kind in ON_GAPS)
        return {at: each.kind is Kind.CUT for each in on_gaps if (at := self.place_of(each)) is not None}

    def holding(self, names: Container[str]) -> dict[int, bool]:
        """The same for the places that keep these words as the cut in force has them."""
        held: dict[int, bool] = {}
        for number, passage in enumerate(self.passages if names else ()):
            for start, stop in self.spans(number):
                if self.name(passage, start, stop) in names:
                    inside = range(max(start, 1), min(stop + 1, len(passage.signs)))
                    held |= {self.offsets[number] + at: at in (start, stop) for at in inside}
        return held

    def decided(self, cut: Cut, decisions: Iterable[Decision]) -> Cut:
        return amended(cut, self.fixed(decisions))

    def under(self, cut: Cut) -> "Text":
        return replace(self, cut=cut)

    def spans(self, number: int) -> Iterator[tuple[int, int]]:
        """Where each word of that passage starts and stops in it."""
        own = self.cut[self.offsets[number] + 1 : self.offsets[number + 1]]
        starts = [at for at, byte in enumerate(own, 1) if byte >= BEGINS]
        return pairwise([0, *starts, len(self.passages[number].signs)])

    def broken_ends(self, passage: Passage, start: int, stop: int) -> tuple[bool, bool]:
        return passage.broken[0] and start == 0, passage.broken[1] and stop == len(passage.signs)

    def name(self, passage: Passage, start: int, stop: int) -> str:
        """The text of the entry for these signs."""
        before, after = self.broken_ends(passage, start, stop)
        return "]" * before + self.joint.join(passage.signs[start:stop]) + "[" * after

    def entry(self, passage: Passage, start: int, stop: int) -> Entry | None:
        """None if the signs are too few or too many for a word, or if none of them was read."""
        word, step = (passage.seen or passage.signs)[start:stop], -1 if self.reverse else 1
        if not self.min_length <= len(word) <= MAX_WORD_LENGTH or self.listed.illegible.issuperset(word):
            return None
        before, after = self.broken_ends(passage, start, stop)[::step]
        intact: Intact = "" if before == after else "end" if before else "start"
        return Entry(
            self.name(passage, start, stop), (word[::step],), fragment=before or after, intact=intact
        )

    @cached_property
    def words(self) -> Lexicon:
        """Under the cut in force. Each entry has the signs of its best preserved token."""
        found: dict[str, Entry] = {}
        counts: Counter[str] = Counter()
        sources: dict[str, dict[str, None]] = defaultdict(dict)
        illegible = self.listed.illegible
        for number, passage in enumerate(self.passages):
            for start, stop in self.spans(number):
                name = self.name(passage, start, stop)
                if name not in found or illegible:
                    if not (entry := self.entry(passage, start, stop)):
                        continue
                    rivals = found.get(name, entry), entry
                    found[name] = min(rivals, key=lambda one: sum(s in illegible for s in one.variants[0]))
                counts[name] += 1
                if passage.source:
                    sources[name][passage.source] = None
        entries = [
            one._replace(
                frequency=one.frequency + counts[name],
                sources=tuple(dict.fromkeys([*one.sources, *sources[name]])),
            )
            for name, one in (found | self.listed.by_text).items()
        ]
        return replace(self.listed, entries=entries)

    def reliable(self, decisions: Iterable[Decision]) -> Lexicon:
        """The words to search with. Most that occur only once are wrongly cut, and mislead a search.

        Those stay that are listed, that a decision names, or that alone have some sign.
        """
        recurring = [entry for entry in self.words.entries if entry.frequency > 1 and not entry.fragment]
        if len(recurring) < _LEAST_RECURRING:
            return self.words
        kept = {*(each.text for each in (*recurring, *self.listed.entries)), *(d.subject for d in decisions)}
        rare = self.words.signs.keys() - Lexicon(recurring).signs.keys()
        entries = [e for e in self.words.entries if e.text in kept or not rare.isdisjoint(chain(*e.variants))]
        return replace(self.words, entries=entries)


def amended(cut: Cut, fixed: Mapping[int, bool]) -> Cut:
    changed = bytearray(cut)
    for place, begins in fixed.items():
        changed[place] = CERTAIN * begins
    return bytes(changed)


def position_in(gap: str) -> int:
    """The number of signs that a gap's name begins with, or 0."""
    number = gap.partition(" ")[0]
    return int(number) if number.isdecimal() and len(number) < 10 else 0
