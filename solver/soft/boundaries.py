"""Where the words of an undivided text begin: a unigram model of words, summed over every cut.

A word is one that the text has used before, or else a new one, which a model of the signs spells:

    P(w) = discounted count(w) / tokens + share of new words · P(length) · Π P(sign | those before)

Once there is a reading, a share of the new words are known words instead, with the word model's probability.
The counts are expected ones, less the span's own, or each line would be its own best word. This is
collapsed variational inference (CVB0) in a Pitman-Yor model, as in Goldwater, Griffiths and Johnson (2009).
"""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver.coding import Array
from solver.jit import kernel
from solver.progress import Monitor
from solver.soft import constants as const
from solver.text import BEGINS, CERTAIN, Cut, Text

# Not 0, so that some cut is always left, however the decisions hem it in.
_RULED_OUT = 1e-9
_NONE = np.zeros(0, int)


class Lattice(NamedTuple):
    """Every span of the distinct passages, as [first sign, length - 1]."""

    offsets: Array  # [passage]: its first sign, and then the number of signs.
    strings: Array  # int32 [span]: equal for spans with the same signs, and 0 if no other has them.
    posterior: Array  # float32 [span]: that it is a word.
    counts: Array  # [string]: the sum of its spans' posteriors.


class Weights(NamedTuple):
    spelling: Array  # [sign, 3]: its probability as a new word's first sign, its second, or a later one.
    lengths: Array  # [length - 1]: its share of the new words.
    new: float  # Their share of the tokens.
    repeat: float  # The probability of a word, for each other use.
    power: float  # Under 1, it tempers every word's probability.
    cut: Array  # [sign]: a factor for a word that begins there.
    join: Array  # [sign]: a factor for a word that runs into it.


class Known(NamedTuple):
    """The probability that a new word is a known word, and is written as a span."""

    repeated: Array  # [string]
    spans: Array  # The flat indices of some spans whose string is 0, rising, and then one past all spans.
    single: Array  # For each of those.
    starts: Array  # [sign]: the first of them that does not start before it.
    others: float  # The share of new words that are no known word.


class Expected(NamedTuple):
    begins: Array  # [sign]: the probability that a word begins there.
    new: Array  # [sign, 3]: that it is a new word's first sign, its second, or its last.
    lengths: Array  # [length - 1]: the number of new words.


@kernel
def sweep(lattice: Lattice, weights: Weights, known: Known, discount: float, found: Expected) -> None:
    """Forward-backward over each passage, which updates the counts for the next."""
    offsets, strings, posterior, counts = lattice
    longest, most = strings.shape[1], np.max(offsets[1:] - offsets[:-1])
    chance, novelty = np.empty((most, longest)), np.empty((most, longest))
    # `growth[i]` is the forward sum at i over that at i - 1, which keeps a long passage in range.
    growth, begins = np.empty(most + 1), np.empty(most + 1)
    for passage in range(len(offsets) - 1):
        base, size = offsets[passage], offsets[passage + 1] - offsets[passage]
        growth[: size + 1], growth[0], begins[size] = 0, 1, 1
        for i in range(size):
            at, reach = base + i, min(longest, size - i)
            for k in range(1, reach + 1):
                growth[i + k] /= growth[i]
            spelt, factor, listed = known.others, weights.cut[at], known.starts[at]
            for k in range(reach):
                spelt *= weights.spelling[at + k, min(k, 2)]
                factor *= weights.join[at + k] if k else 1.0
                new, old = spelt * weights.lengths[k], 0.0
                string = strings[at, k]
                if string:
                    new += known.repeated[string]
                    # Nothing up to half the discount, and far above it, the uses less the discount.
                    uses = max(counts[string] - posterior[at, k], discount / 2)
                    old = uses * (uses - discount / 2) / (uses + discount / 2)
                elif known.spans[listed] == at * longest + k:
                    new += known.single[listed]
                    listed += 1
                total = new * weights.new + old * weights.repeat
                novelty[i, k] = new * weights.new / total
                chance[i, k] = factor * (total if weights.power == 1 else total**weights.power)
                growth[i + k + 1] += chance[i, k]
        for i in range(size - 1, -1, -1):
            at, scale, begins[i] = base + i, 1.0, 0.0
            for k in range(min(longest, size - i)):
                scale /= growth[i + k + 1]
                word = chance[i, k] * scale * begins[i + k + 1]
                counts[strings[at, k]] += word - posterior[at, k]
                posterior[at, k] = word
                begins[i] += word
                new = word * novelty[i, k]
                found.lengths[k] += new
                found.new[at, 0] += new
                found.new[at + k, 2] += new
                if k:
                    found.new[at + 1, 1] += new
            found.begins[at] = begins[i]


class Segmenter:
    """`fixed` has the places in a cut that are decided. Signs with one head in `heads` are the same sign."""

    def __init__(
        self, text: Text, fixed: Mapping[int, bool], heads: Mapping[str, str], monitor: Monitor
    ) -> None:
        self._text, self._monitor = text, monitor
        decided = np.zeros(text.offsets[-1], np.int8)
        decided[list(fixed)] = [1 if begins else -1 for begins in fixed.values()]
        # A formula counts once, or it would be taken for a word.
        keys = [
            (passage.signs, decided[start:stop].tobytes())
            for passage, (start, stop) in zip(text.passages, pairwise(text.offsets), strict=True)
        ]
        distinct = {key: number for number, key in enumerate(sorted(set(keys), key=_scrambled))}
        self._owners = np.array([distinct[key] for key in keys])
        sizes, numbers = np.array([len(signs) for signs, _ in distinct]), dict[str, int]()
        self._offsets = offsets = np.append(0, np.cumsum(sizes))
        self._signs = np.fromiter(
            (numbers.setdefault(heads.get(s, s), len(numbers)) for signs, _ in distinct for s in signs),
            np.int32,
        )
        self._before = (np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)).astype(np.int32)
        self._left = (np.repeat(sizes, sizes) - self._before).astype(np.int32)
        self._decided = np.frombuffer(b"".join(each for _, each in distinct), np.int8)
        self._strings, self._endings = self._number_spans(), self._grams(-1)
        self._frequencies = (np.bincount(self._signs) / len(self._signs))[self._signs]
        self._edges = self._edge_odds()
        self._lines = np.unique([passage.line for passage in text.passages], return_inverse=True)[1]

    def _number_spans(self) -> Array:
        strings = np.zeros((len(self._signs), const.LONGEST_WORD), np.int32)
        starts, shorter, used = np.arange(len(self._signs)), np.zeros(len(self._signs), int), 1
        for k in range(const.LONGEST_WORD):
            self._monitor.check()
            inside = self._left[starts] > k
            starts, keys = starts[inside], shorter[inside] * (self._signs.max() + 1)
            _, string, counts = np.unique(
                keys + self._signs[starts + k], return_inverse=True, return_counts=True
            )
            repeated = counts[string] > 1
            starts, shorter = starts[repeated], (np.cumsum(counts > 1) - 1)[string[repeated]]
            strings[starts, k], used = used + shorter, used + int(np.count_nonzero(counts > 1))
        return strings

    def _grams(self, step: int) -> list[Array]:
        """[n][sign]: equal where the n signs from it are, going forward for a `step` of 1 and back for -1."""
        room, grams = self._left if step > 0 else self._before + 1, [np.zeros(len(self._signs), np.int32)]
        for k in range(3):
            signs = np.where(room > k, np.roll(self._signs, -step * k) + 1, 0)
            keys = grams[-1].astype(int) * (self._signs.max() + 2) + signs
            grams.append(np.unique(keys, return_inverse=True)[1].astype(np.int32))
        return grams

    def _edge_odds(self) -> Array:
        """Passages begin and end as words do, so the signs that are common there suggest a boundary."""

        def odds(grams: Sequence[Array], edge: Array) -> Array:
            ratio = np.ones(len(edge))
            for gram in grams[1:]:
                seen, due = _in_others(gram, edge), _in_others(gram, np.full(len(edge), edge.mean()))
                ratio = (seen + const.EDGE_COUNT * ratio) / (due + const.EDGE_COUNT)
            return ratio

        return np.asarray(
            odds(self._grams(1), self._before == 0) * np.roll(odds(self._endings, self._left == 1), 1)
        )

    def _fit(self, length: float, known: Known, temper: float) -> tuple[Array, Array]:
        """From a first guess of the words' `length`: the posteriors of the boundaries, and of the spans."""
        size, strings = len(self._signs), self._strings
        lattice = Lattice(
            self._offsets, strings, np.zeros(strings.shape, np.float32), np.zeros(strings.max() + 1)
        )
        cut, join = (np.where(self._decided == other, _RULED_OUT, 1.0) for other in (-1, 1))
        lengths = np.cumprod(np.append(1, (length - 1) / np.arange(1, const.LONGEST_WORD)))
        spelling = np.tile(self._frequencies[:, None], 3)
        weights = Weights(spelling, lengths / lengths.sum(), 1.0, 0.0, 1.0, cut * self._edges, join)
        discount = const.WORD_DISCOUNT if known.others == 1 else const.KNOWN_DISCOUNT
        for step in range(const.CUTTING_STEPS + 1):
            found = Expected(np.zeros(size), np.zeros((size, 3)), np.zeros(const.LONGEST_WORD))
            self._monitor.check()
            sweep(lattice, weights, known, discount, found)
            if step < const.CUTTING_STEPS:
                tokens, lengths = found.begins.sum(), found.lengths + const.LENGTH_FLOOR
                # In the first step every word is new, which says nothing of their share.
                new = found.lengths.sum() / tokens if step else const.FIRST_NEW
                power = temper if step == const.CUTTING_STEPS - 1 else 1.0
                weights = Weights(
                    self._spelling(found),
                    lengths / lengths.sum(),
                    new,
                    1 / tokens,
                    power,
                    cut * self._unwritten(found),
                    join,
                )
        return found.begins, lattice.posterior

    def _unwritten(self, found: Expected) -> Array:
        """[sign]: the share of words that no written boundary precedes, in its passage's lines.

        A scribe who divides the words of a line seldom leaves a divider out.
        """
        owners, lines = self._owners, self._lines
        words = np.add.reduceat(found.begins, self._offsets[:-1])[owners]
        # A line's first word says nothing of its scribe.
        unwritten, gaps = np.bincount(lines, words - 1).clip(0), np.bincount(lines, words) - 1
        overall = (unwritten.sum() + 1) / (words.sum() + 1)
        shares = (unwritten + const.LINE_COUNT * overall) / (gaps + const.LINE_COUNT)
        means = np.bincount(owners, shares[lines]) / np.bincount(owners)
        return np.repeat(means**const.DIVIDER_POWER, np.diff(self._offsets))

    def _spelling(self, found: Expected) -> Array:
        """From the new words only, so that each distinct word teaches about once."""
        first, second, last = found.new.T
        within = np.maximum(np.cumsum(first - last) + last, 0)
        inner = np.maximum(within - first, 0)

        def predicted(uses: Array, order: int, lower: Array) -> Array:
            history = np.roll(self._endings[order - 1], 1)
            seen, occasions = _in_others(self._endings[order], uses), _in_others(history, uses)
            return np.asarray((seen + const.SPELLING_COUNT * lower) / (occasions + const.SPELLING_COUNT))

        alone = predicted(within, 1, self._frequencies)
        paired = predicted(inner, 2, alone)
        later = predicted(np.maximum(inner - second, 0), 3, paired)
        return np.stack([predicted(first, 1, alone), predicted(second, 2, paired), later], axis=1)

    def _known(self, spans: Array, chances: Array) -> Known:
        strings = self._strings.ravel()[spans]
        repeated = np.zeros(self._strings.max() + 1)
        repeated[strings] = const.SPAN_COGNATES * chances
        order = np.argsort(single := np.where(strings == 0, spans, self._strings.size))
        single = np.append(single[order], self._strings.size)
        return Known(
            repeated,
            single,
            np.append(const.SPAN_COGNATES * chances[order], 0),
            np.searchsorted(single, np.arange(len(self._signs)) * const.LONGEST_WORD),
            1 - const.SPAN_COGNATES * bool(len(spans)),
        )

    def likeliest(self, most: int) -> Array:
        """One span, by its flat index, of each of the strings that are likeliest to be a word somewhere."""
        length = const.FIRST_LENGTHS[len(const.FIRST_LENGTHS) // 2]
        posterior = self._fit(length, self._known(_NONE, _NONE), const.SPAN_TEMPER)[1].ravel()
        spans = np.flatnonzero(posterior > const.LEAST_SPAN)
        strings = self._strings.ravel()[spans]
        _, first, string = np.unique(
            np.where(strings > 0, strings, -1 - spans), return_index=True, return_inverse=True
        )
        return np.asarray(
            spans[first[np.argsort(-np.bincount(string, posterior[spans]), kind="stable")[:most]]]
        )

    def places(self, spans: Array) -> Iterable[tuple[int, int, int]]:
        """For each: the number of a passage of the text, and where it starts and stops in that."""
        signs, extra = np.divmod(spans, const.LONGEST_WORD)
        passages = np.unique(self._owners, return_index=True)[1][
            np.searchsorted(self._offsets, signs, "right") - 1
        ]
        starts = self._before[signs]
        return zip(passages.tolist(), starts.tolist(), (starts + extra + 1).tolist(), strict=True)

    def cut(
        self, spans: Array = _NONE, chances: Array = _NONE, on_progress: Callable[[float], None] | None = None
    ) -> Cut:
        """Each boundary that is likelier than not. `chances` are those of these spans as known words.

        A fit keeps much of its first guess of the length, and is too sure, so several are averaged.
        """
        known, begins, offsets = self._known(spans, chances), np.zeros(len(self._signs)), self._text.offsets
        for done, length in enumerate(const.FIRST_LENGTHS):
            if on_progress:
                on_progress(done / len(const.FIRST_LENGTHS))
            begins += self._fit(length, known, const.CUT_TEMPER)[0] / len(const.FIRST_LENGTHS)
        shifts = np.repeat(self._offsets[self._owners] - offsets[:-1], np.diff(offsets))
        begins = begins[shifts + np.arange(offsets[-1])]
        # Only what is written or decided is certain.
        cut = (np.rint(100 * begins).clip(0, 99) + BEGINS * (begins > 0.5)).astype(np.uint8)
        cut[offsets[:-1]] = CERTAIN
        return bytes(cut)


class Block(NamedTuple):
    """Lines of a text that are cut together."""

    text: Text
    places: Array  # [place in its own cut]: the same in the whole text's.
    fixed: dict[int, bool]


def blocks(text: Text, fixed: Mapping[int, bool]) -> list[Block]:
    """A long text is dealt out by lot, which bounds the memory. Equal lines stay together."""
    count, sizes = -(-text.offsets[-1] // const.BLOCK_SIGNS), np.diff(text.offsets)
    lots = np.zeros(len(sizes), int)
    for numbers in text.by_line.values():
        lots[numbers] = _scrambled((text.passages[numbers[0]].signs, b""))[0] % count
    found = []
    for lot in np.unique(lots):
        places = np.flatnonzero(np.repeat(lots == lot, sizes))
        own = {at: fixed[places[at]] for at in np.flatnonzero(np.isin(places, list(fixed))).tolist()}
        passages = [text.passages[number] for number in np.flatnonzero(lots == lot).tolist()]
        found.append(Block(replace(text, passages=passages, first=b"", cut=b""), places, own))
    return found


def gathered(parts: Sequence[Block], cuts: Iterable[Cut]) -> Cut:
    whole = np.zeros(sum(len(part.places) for part in parts), np.uint8)
    for part, cut in zip(parts, cuts, strict=True):
        whole[part.places] = np.frombuffer(cut, np.uint8)
    return bytes(whole)


def first_cut(text: Text, monitor: Monitor) -> Cut:
    """From the text alone."""
    parts = blocks(text, {})

    def cut(number: int) -> Cut:
        def advance(share: float) -> None:
            monitor.report("finding the words", (number + share) / len(parts))

        return Segmenter(parts[number].text, {}, {}, monitor).cut(on_progress=advance)

    return gathered(parts, map(cut, range(len(parts))))


def _scrambled(key: tuple[Sequence[str], bytes]) -> tuple[int, object]:
    """An order that owes nothing to that of the lines."""
    return zlib.crc32(" ".join(key[0]).encode("utf-8", "surrogatepass")), key


def _in_others(keys: Array, weights: Array) -> Array:
    """The sum of the other weights with each one's key."""
    return np.asarray(np.maximum(np.bincount(keys, weights)[keys] - weights, 0))
