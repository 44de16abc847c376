"""Counting a stream of documents, a batch of tokens at a time."""

from array import array
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from solver.coding import Array
from solver.evidence.usage import Usage
from store.corpus.tokenizer import Tokenizer
from store.formats.corpus import Document

WINDOW = 4
BATCH_TOKENS = 1_000_000
MAX_NEIGHBOURS = 20_000_000  # Past this many distinct pairs of words, the rarest are forgotten.
MAX_CHUNKS = 1_000_000

# Word 0 stands between documents, and date 0 is no date.
_GAP = array("i", [0] * WINDOW).tobytes()


class Counted(NamedTuple):
    usage: Usage
    documents: int
    tokens: int


class _Numbers(dict[str, bytes]):
    """The numbers of the words in each chunk of text, so that a chunk is analysed only once."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer, self.words = tokenizer, {"": 0}

    def __missing__(self, chunk: str) -> bytes:
        if len(self) > MAX_CHUNKS:
            self.clear()
        numbers = [self.words.setdefault(word, len(self.words)) for word in self.tokenizer.words(chunk)]
        self[chunk] = array("i", numbers).tobytes()
        return self[chunk]


class _Tally:
    def __init__(self) -> None:
        self.tokens, self.dates = array("i", _GAP), array("i", _GAP)
        self.nearby, self.adjacent, self.dated = (csr_array((1, 1), dtype=np.int32) for _ in range(3))

    def add(self, words: bytes, date: int) -> None:
        self.tokens.frombytes(words)
        self.dates.extend(array("i", [date]) * (len(self.tokens) - len(self.dates)))

    def flush(self, words: int, dates: int) -> None:
        """The last tokens stay, already counted, as the context of the next batch's first."""
        tokens = np.array(self.tokens)
        new, before = tokens[WINDOW:], [tokens[WINDOW - gap : -gap] for gap in range(1, WINDOW + 1)]
        self.nearby = _plus(self.nearby, np.concatenate(before), np.tile(new, WINDOW), (words, words))
        self.adjacent = _plus(self.adjacent, before[0], new, (words, words))
        self.dated = _plus(self.dated, new, np.array(self.dates[WINDOW:]), (words, dates))
        self.tokens, self.dates = self.tokens[-WINDOW:], self.dates[-WINDOW:]
        for table in (self.nearby, self.adjacent):
            if table.nnz > MAX_NEIGHBOURS:
                table.data[table.data <= np.median(table.data)] = 0
                table.eliminate_zeros()


def _plus(table: csr_array, rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    table.resize(shape)
    return table + csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape)


def _part(table: csr_array, rows: Array, columns: Array) -> csr_array:
    """By way of columns and back, which leaves each row in order without a sort."""
    return table[rows].tocsc()[:, columns].tocsr()


def count(documents: Iterable[Document], tokenizer: Tokenizer, listed: Collection[str], top: int) -> Counted:
    """Keep the statistics of the `listed` words and of the `top` commonest."""
    numbers, tally, total = _Numbers(tokenizer), _Tally(), 0
    dates: dict[int | None, int] = {None: 0}
    for day, text in documents:
        total, date = total + 1, dates.setdefault(day, len(dates))
        for piece in text:
            tally.add(b"".join(map(numbers.__getitem__, piece.split())), date)
            if len(tally.tokens) > BATCH_TOKENS:
                tally.flush(len(numbers.words), len(dates))
        tally.add(_GAP, 0)
    tally.flush(len(numbers.words), len(dates))
    words, counts = list(numbers.words), tally.dated.sum(axis=1)
    order = (np.argsort(-counts[1:], kind="stable") + 1).tolist()
    kept = np.array(order[:top] + [word for word in order[top:] if words[word] in listed], np.int32)
    days = np.array(list(dates)[1:], np.int64)
    usage = Usage(
        [words[word] for word in kept.tolist()],
        counts[kept],
        _part(tally.nearby, kept, kept),
        _part(tally.adjacent, kept, kept),
        np.sort(days),
        _part(tally.dated, kept, np.argsort(days) + 1),
    )
    return Counted(usage, total, int(counts[1:].sum()))
