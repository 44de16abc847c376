"""What became of each known letter in each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from solver.letters import Sounds
from solver.lexicon import Entry, Word
from solver.solution import AFFIX_STEPS, EDGE, Candidate, alignment

# Known letters, and what the lost word has for them. Either may be empty. None is no evidence either way.
Column = tuple[Word, Word | None]

VOWEL, CONSONANT = "V", "C"
_OPEN = 0.8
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

    def __init__(
        self, syllables: Mapping[str, Word] | None, sounds: Sounds, uses: Iterable[tuple[str, Word]]
    ) -> None:
        """`uses` are the columns of all the alignments."""
        self._syllables = None if syllables is None else _opened(syllables, sounds.vowels)
        self._sounds = sounds
        self._merged = _mergers(uses, self._syllables, sounds) if self._syllables else {}

    def _head(self, letter: str) -> str:
        return self._merged.get(letter, letter)

    def result(self, outcome: Outcome) -> Word:
        """A syllabary cannot write a consonant alone, so it does not matter which vowel it adds."""
        source, result, *_ = outcome
        if self._syllables and not source and len(result) == 1 and result[0] in self._sounds.vowels:
            return (VOWEL,)
        return tuple(map(self._head, result))

    def columns(self, pair: Candidate, lost: Entry, known: Entry) -> list[Column]:
        aligned = alignment(pair, lost, known)
        if not aligned:
            return []
        _, _, ending, _, dropped = pair.parts(lost, known)
        steps = zip(pair.steps, aligned, strict=True)
        stem = list(self.spelt(column for step, column in steps if step not in AFFIX_STEPS))
        # A longer ending, or any in a syllabary, is more likely grammar than sound.
        if lost.broken_ends[1] or len(ending) > (self._syllables is None) or (ending and len(dropped) > 1):
            return [*stem, (dropped, None)]
        return [*stem, (dropped, ending)] if ending else [*stem, *(((letter,), ()) for letter in dropped)]

    def spelt(self, aligned: Iterable[tuple[str, Word]]) -> Iterator[Column]:
        """Odd columns in a row are aligned anew, since how the solver parts them is often arbitrary.

        It may read `ti-ri` as `tr` and `i`, or drop a letter and then add a sign.
        """
        for kind, group in groupby(aligned, self._kind):
            run = list(group)
            letters = tuple(letter for _, value in run for letter in value)
            if kind == "unread":
                yield letters, None
            elif self._syllables is not None:
                mains = tuple(letter for sign, _ in run for letter in self._syllables.get(sign, ()))
                keys = [self._head, self._sounds.__getitem__, self._sounds.vowels.__contains__]
                yield from _aligned(letters, mains, keys if kind == "odd" else ())
            elif kind == "odd":
                yield from _aligned(letters, tuple(sign for sign, _ in run if sign), ())
            else:
                yield from ((value, (sign,)) for sign, value in run)

    def _kind(self, column: tuple[str, Word]) -> Literal["plain", "odd", "unread"]:
        sign, value = column
        if self._syllables is None or not sign:
            return "plain" if sign and value else "odd"
        if sign not in self._syllables:
            return "unread"
        return "plain" if value == self._syllables[sign] else "odd"


def _aligned(value: Word, main: Word, keys: Sequence[Callable[[str], object]]) -> Iterator[Column]:
    """Letters that are alike by the first key go together, and the rest by the next, or with none."""
    if not (keys and value and main):
        yield from (((a,) if a else (), (b,) if b else ()) for a, b in zip_longest(value, main))
        return
    matcher = SequenceMatcher(None, [*map(keys[0], value)], [*map(keys[0], main)])
    for kind, a, b, c, d in matcher.get_opcodes():
        if kind == "equal" or keys[1:]:
            yield from _aligned(value[a:b], main[c:d], () if kind == "equal" else keys[1:])
        else:
            yield from (*_aligned(value[a:b], (), ()), *_aligned((), main[c:d], ()))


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


def _opened(syllables: Mapping[str, Word], vowels: Container[str]) -> dict[str, Word]:
    """Where nearly all signs end in a vowel, a value such as `os` holds a consonant that is not written."""
    if sum(any(v in vowels for v in value[-1:]) for value in syllables.values()) < _OPEN * len(syllables):
        return dict(syllables)
    return {
        sign: value[: max((at + 1 for at, letter in enumerate(value) if letter in vowels), default=None)]
        for sign, value in syllables.items()
    }


def _mergers(
    uses: Iterable[tuple[str, Word]], syllables: Mapping[str, Word], sounds: Sounds
) -> dict[str, str]:
    """The letters that a syllabary does not tell apart, each with the commonest of its set.

    Without this, `l` would become `r` in one sign and `r` become `l` in the next, by their main values.
    """
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for sign, value in uses:
        main = syllables.get(sign, ())
        if [one in sounds.vowels for one in value] == [one in sounds.vowels for one in main]:
            for letter, other in zip(value, main, strict=True):
                results[letter][other] += 1
    sets = {letter: {letter} for letter in results}
    for letter, counts in results.items():
        for other, count in counts.items():
            if other in sets and count >= max(_MERGED_USES, _MERGED_SHARE * counts.total()):
                sets |= dict.fromkeys(joined := sets[letter] | sets[other], joined)
    return {letter: max(sorted(each), key=sounds.uses) for letter, each in sets.items()}
