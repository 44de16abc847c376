"""What became of each known letter in each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from solver.letters import Sounds
from solver.lexicon import Entry, Word
from solver.solution import EDGE, Candidate, Step, alignment

# Known letters, and what the lost word has for them. Either may be empty. None is no evidence either way.
Column = tuple[Word, Word | None]

_MERGED_SHARE = 0.25
_MERGED_USES = 5


class Outcome(NamedTuple):
    """An empty `source` is the place between two letters, where the lost word may add something."""

    source: Word
    result: Word
    before: str
    after: str


class Speller:
    """Puts the lost side of an alignment in terms that compare with letters.

    In an alphabet those are its signs. A syllabary's signs are spelt out, each by its main value.
    """

    def __init__(self, syllables: Mapping[str, Word] | None, sounds: Sounds) -> None:
        self._syllables, self._sounds = syllables, sounds

    def columns(self, pair: Candidate, lost: Entry, known: Entry) -> list[Column]:
        aligned = alignment(pair, lost, known)
        if not aligned:
            return []
        _, _, ending, _, dropped = pair.parts(lost, known)
        stem = [
            column
            for step, (sign, value) in zip(pair.steps, aligned, strict=True)
            if step not in (Step.PREFIX, Step.ENDING, Step.DROPPED)
            for column in self.column(sign, value)
        ]
        # A longer ending, or any in a syllabary, is more likely grammar than sound.
        if lost.broken_ends[1] or len(ending) > (self._syllables is None) or (ending and len(dropped) > 1):
            return [*stem, (dropped, None)]
        return [*stem, (dropped, ending)] if ending else [*stem, *(((letter,), ()) for letter in dropped)]

    def column(self, sign: str, value: Word) -> Iterator[Column]:
        if self._syllables is None or not sign:
            yield value, (sign,) if sign else ()
        elif (main := self._syllables.get(sign)) is None:
            yield value, None
        else:
            yield from _aligned(value, main, [self._sounds.__getitem__, self._sounds.vowels.__contains__])


def _aligned(value: Word, main: Word, keys: Sequence[Callable[[str], object]]) -> Iterator[Column]:
    """Letters that are alike by the first key go together, and the rest by the next."""
    if not (keys and value and main):
        yield from (((a,) if a else (), (b,) if b else ()) for a, b in zip_longest(value, main))
        return
    matcher = SequenceMatcher(None, [*map(keys[0], value)], [*map(keys[0], main)])
    for kind, a, b, c, d in matcher.get_opcodes():
        yield from _aligned(value[a:b], main[c:d], () if kind == "equal" else keys[1:])


def outcomes(columns: Sequence[Column], clusters: Container[Word]) -> Iterator[Outcome]:
    """Of each letter, each place between letters, and each of the `clusters` that one sign may write."""
    letters = [EDGE, *(letter for source, _ in columns for letter in source), EDGE]
    at, added, last = 1, list[str](), None
    for source, result in [*columns, ((EDGE,), ())]:
        if result is None:
            at, added, last = at + len(source), [], None
            if not source:
                letters[at] = letters[at].replace(EDGE, "")  # The lost word goes on where the known one ends.
        elif not source:
            added += result
        else:
            if last or at == 1:
                yield Outcome((), tuple(added), letters[at - 1], letters[at])
            if at < len(letters) - 1:
                after = letters[at + len(source)]
                yield Outcome(source, result, letters[at - 1], after)
                if last and (cluster := last[0] + source) in clusters:
                    yield Outcome(cluster, (*last[1], *added, *result), letters[at - len(last[0]) - 1], after)
            at, added, last = at + len(source), [], (source, result)


def mergers(found: Iterable[Outcome]) -> dict[str, str]:
    """The letters that a syllabary leaves apart no further, each with the commonest of its set.

    Without this, `l` would become `r` in one sign and `r` become `l` in the next, by their main values.
    """
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for source, result, *_ in found:
        if len(source) == len(result) == 1:
            results[source[0]][result[0]] += 1
    sets = {letter: {letter} for letter in results}
    for letter, counts in results.items():
        for other, count in counts.items():
            if other in sets and count >= max(_MERGED_USES, _MERGED_SHARE * counts.total()):
                sets |= dict.fromkeys(joined := sets[letter] | sets[other], joined)
    return {letter: max(sorted(each), key=lambda one: results[one].total()) for letter, each in sets.items()}
