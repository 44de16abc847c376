"""A running text in the lost script, with its reading under the current alphabet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, repeat
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.runs.result import SURE, as_decided, current_result, stem_columns
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.lookup import Lookup
from solver import DecipherError, Lexicon, Solution
from solver.decisions import DecisionIndex
from solver.lexicon import SILENT, Entry, Word
from solver.progress import tracked
from store import texts
from store.reading import Source
from store.reading.records import open_table, select
from store.reading.signs import Splitter

UNREAD = "·"


class Token(NamedTuple):
    """A word in its place. `entry` is None if the lost list does not hold it."""

    text: str
    signs: Word
    entry: Entry | None


class TextLine(NamedTuple):
    reference: str  # The line's number, if the text gives no reference.
    tokens: tuple[Token, ...]


class SignReading(NamedTuple):
    """`value` is "" if the alphabet has none. An illegible or ignored sign stands for itself."""

    sign: str
    value: str
    doubtful: bool

    def __str__(self) -> str:
        return f"({self.value})" if self.value and self.doubtful else self.value or UNREAD


class Reading(NamedTuple):
    signs: tuple[SignReading, ...]
    match: str = ""  # The known entry of the word's pair, with a dropped ending in brackets.
    gloss: str = ""
    doubtful: bool = False  # Of the pair.
    prefix: Word = ()
    ending: Word = ()

    def analysis(self, written: Callable[[Word], str]) -> str:
        """The match between the word's affixes, as in `τρίπο(υς) +de`. `written` spells an affix."""
        prefix, ending = (written(affix) if affix else "" for affix in (self.prefix, self.ending))
        return (prefix and f"{prefix}+ ") + self.match + "?" * self.doubtful + (ending and f" +{ending}")

    def __str__(self) -> str:
        """Doubtful values in a row share one pair of brackets."""
        runs = groupby(self.signs, key=lambda sign: bool(sign.value) and sign.doubtful)
        values = ((doubtful, "".join(sign.value or UNREAD for sign in run)) for doubtful, run in runs)
        return "".join(f"({run})" if doubtful else run for doubtful, run in values)


def lines(bench: Workbench, source: Source | None = None) -> list[TextLine]:
    """The project's own running text, or a file's, divided and split as the lost list is."""
    splitter = _splitter(bench)
    if source is None:
        return _divided(bench, splitter, texts.lines(bench.file))
    source = replace(source, running_text=True)
    text = select(open_table(source), source, "lost").text_lines()
    found = _divided(bench, splitter, [(reference, line) for _, reference, line in text])
    if not found:
        raise DecipherError(f"{source.path} has no text.")
    return found


def attestations(bench: Workbench, word: str, source: Source | None = None) -> list[TextLine]:
    """The lines in which a lost word stands."""
    word = _splitter(bench).fold(Lookup(bench).entry("lost", word))
    return [line for line in lines(bench, source) if any(word in _names(token) for token in line.tokens)]


def _names(token: Token) -> tuple[str, ...]:
    return (token.text, token.entry.text) if token.entry else (token.text,)


def _splitter(bench: Workbench) -> Splitter:
    """Words too short for the list still stand in the text."""
    return Splitter(replace(importing.splitting(bench, "lost"), min_length=1))


def _divided(bench: Workbench, splitter: Splitter, text: Sequence[texts.Line]) -> list[TextLine]:
    lost = bench.lexicon("lost")
    divided = [splitter.words(line) for _, line in tracked(text, "dividing the text")]
    by_signs = {signs: entry for entry in reversed(lost.entries) for signs in entry.variants} if text else {}

    def token(word: str) -> Token:
        if entry := lost.by_text.get(word):
            return Token(word, entry.variants[0], entry)
        variants, fragment = splitter.split(word)
        signs = variants[0] if variants else ()
        return Token(word, signs, None if fragment else by_signs.get(signs))

    tokens = {word: token(word) for word in tracked(set().union(*divided), "splitting its words")}
    return [
        TextLine(reference or str(number), tuple(tokens[word] for word in line))
        for number, ((reference, _), line) in enumerate(
            zip(tracked(text, "laying out the text"), divided, strict=True), 1
        )
    ]


class Reader:
    """Reads words by a solution, or by the decisions alone if there is none yet."""

    def __init__(
        self, solution: Solution | None, decisions: DecisionIndex, lost: Lexicon, known: Lexicon
    ) -> None:
        result = as_decided(solution or Solution(0, [], []), decisions)
        self._pairs = {pair.lost: pair for pair in result.pairs}
        self._known = known.by_text
        self._literal = decisions.ignored["sign"] | lost.illegible
        self._values = result.values()
        self._sign = cache(self._read_sign)

    @classmethod
    def of(cls, bench: Workbench) -> "Reader":
        with bench.file.reading():
            solution = current_result(bench) if bench.current_run() else None
            return cls(solution, bench.decisions(), bench.lexicon("lost"), bench.lexicon("known"))

    def read(self, token: Token) -> Reading:
        pair = self._pairs.get(token.entry.text) if token.entry else None
        cognate = self._known.get(pair.known) if pair else None
        if not (token.entry and pair and cognate):
            gloss = "; ".join(token.entry.glosses) if token.entry else ""
            return Reading(tuple(map(self._sign, token.signs)), gloss=gloss)
        parts = pair.parts(token.entry, cognate)
        values = [
            "".join(value) or SILENT for sign, value in stem_columns(pair, token.entry, cognate) if sign
        ]
        if (*parts.prefix, *parts.stem, *parts.ending) != token.signs:  # It is another variant.
            parts, values = parts._replace(prefix=(), ending=()), []
        signs = tuple(map(self._sign, token.signs, chain([""] * len(parts.prefix), values, repeat(""))))
        known_stem, dropped = map(cognate.joined, (parts.known_stem, parts.dropped))
        match = f"{known_stem}({dropped})" if dropped else pair.known
        gloss = "; ".join(cognate.glosses or token.entry.glosses)
        return Reading(signs, match, gloss, pair.confidence < SURE, parts.prefix, parts.ending)

    def _read_sign(self, sign: str, aligned: str = "") -> SignReading:
        """Of a sign's several values, the one that its word's pair has there, or else the commonest."""
        if sign in self._literal or not (values := self._values.get(sign)):
            return SignReading(sign, sign if sign in self._literal else "", sign not in self._literal)
        mapping = next((one for one in values if one.value.replace(" ", "") == aligned), values[0])
        return SignReading(sign, mapping.value.replace(" ", ""), mapping.confidence < SURE)
