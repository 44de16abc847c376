"""A running text in the lost script, with its reading under the current alphabet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, repeat
from typing import NamedTuple

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.runs.result import NO_WORDS, SURE, as_decided, current_result, stem_columns
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.lookup import Lookup
from solver import DecipherError, Decision, Kind, Lexicon, Solution
from solver.decisions import DecisionIndex
from solver.lexicon import SILENT, Word
from store import texts
from store.formats.opening import open_words
from store.formats.source import Source
from store.texts import Line, Token, TokenKind
from store.texts.edition import Edition
from store.words.building import splitter_for
from store.words.lists import load_list
from store.words.selection import select
from store.words.splitter import Splitter

UNREAD = "·"


class SignReading(NamedTuple):
    """`value` is "" if the alphabet has none. An illegible or ignored sign stands for itself."""

    sign: str
    value: str
    doubtful: bool
    hunch: bool = False  # It is the person's guess, and so doubtful too.

    @property
    def letters(self) -> str:
        return "" if self.value == SILENT else self.value or UNREAD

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


def lines(bench: Workbench, source: Source | None = None) -> list[Line]:
    """The project's own text, or a file's, read as its own is. A line with no reference has its number."""
    found = texts.lines(bench.file)
    if source is not None:
        splitting, source = importing.splitting(bench, "lost"), replace(source, running_text=True)
        if not (new := list(select(open_words(source), source, splitting, "lost").lines())):
            raise DecipherError(f"{source.path} has no text.")
        # The project's words tell more of the conventions than a few new lines can.
        lost, every = bench.lexicon("lost"), [*found, *new]
        splitter = splitter_for(list(load_list(bench.file, "lost", lost).listed()), every, splitting)
        if bench.undivided():
            found = _linked(cutting.cut_lines(every, splitter)[len(found) :], lost)
        else:
            found = Edition(every, splitter).lines(lost)[len(found) :]
    return [
        line if line.reference else line._replace(reference=str(number))
        for number, line in enumerate(found, 1)
    ]


def _linked(found: Sequence[Line], lost: Lexicon) -> list[Line]:
    """Without the entries that the project lacks."""

    def linked(token: Token) -> Token:
        return token if token.entry in lost.by_text else token._replace(entry="")

    return [line._replace(tokens=tuple(map(linked, line.tokens))) for line in found]


def attestations(bench: Workbench, word: str, source: Source | None = None) -> list[Line]:
    """The lines in which a lost word stands."""
    word = Lookup(bench).entry("lost", word)
    names = {word, Splitter(importing.splitting(bench, "lost")).fold(word)}
    return [
        line for line in lines(bench, source) if any(names & {one.text, one.entry} for one in line.tokens)
    ]


class Reader:
    """Reads words by a solution, or by the decisions alone if there is none yet."""

    def __init__(
        self, solution: Solution | None, decisions: DecisionIndex, lost: Lexicon, known: Lexicon
    ) -> None:
        result = as_decided(solution or Solution(0, [], []), decisions)
        self._pairs = {pair.lost: pair for pair in result.pairs}
        self._lost, self._known = lost.by_text, known.by_text
        self._literal = decisions.ignored["sign"] | lost.illegible
        self._values, self._decisions = result.values(), decisions
        self._own = decisions.own_letters - known.signs.keys()
        self._sign = cache(self._read_sign)

    @classmethod
    def of(cls, bench: Workbench, hunches: Sequence[Decision] = ()) -> "Reader":
        """These `hunches` are tried in place of the project's, and not kept."""
        with bench.file.reading():
            solution = current_result(bench) if bench.current_run() else None
            decided = bench.decisions()
            if hunches:
                decided = DecisionIndex(
                    [*(one for one in decided.active if one.kind is not Kind.HUNCH), *hunches]
                )
            # With nothing to look up in it, a long dictionary is not worth loading.
            known = bench.known() if solution or decided.partners or decided.own_letters else NO_WORDS
            return cls(solution, decided, bench.lexicon("lost"), known)

    def values(self, sign: str) -> list[str]:
        """All that the sign may be read as."""
        found = [mapping.value for mapping in self._values.get(sign, ())]
        return [value.replace(" ", "") for value in (*found, *self._decisions.hunches(sign))]

    def read(self, token: Token) -> Reading:
        if token.kind not in (TokenKind.WORD, TokenKind.UNDIVIDED):
            return Reading(())
        entry, pair = self._lost.get(token.entry), self._pairs.get(token.entry)
        cognate = self._known.get(pair.known) if pair else None
        if not (entry and pair and cognate):
            gloss = "; ".join(entry.glosses) if entry else ""
            return Reading(tuple(map(self._sign, token.signs)), gloss=gloss)
        parts = pair.parts(entry, cognate)
        values = ["".join(value) or SILENT for sign, value in stem_columns(pair, entry, cognate) if sign]
        if (*parts.prefix, *parts.stem, *parts.ending) != token.signs:  # It is another variant.
            parts, values = parts._replace(prefix=(), ending=()), []
        signs = tuple(map(self._sign, token.signs, chain([""] * len(parts.prefix), values, repeat(""))))
        known_stem, dropped = cognate.cut(parts.known_stem, parts.dropped)
        match = f"{known_stem}({dropped})" if dropped else cognate.written
        gloss = "; ".join(cognate.glosses or entry.glosses)
        return Reading(signs, match, gloss, pair.confidence < SURE, parts.prefix, parts.ending)

    def joined(self, token: Token, signs: Word) -> str:
        """Some of a token's signs, as its entry would write them."""
        return self._lost[token.entry].joined(signs) if token.entry in self._lost else "".join(signs)

    def _read_sign(self, sign: str, aligned: str = "") -> SignReading:
        """Of a sign's several values, the one that its word's pair has there, or else the commonest.

        A hunch stands where no pair and no sure value says otherwise.
        """
        if sign in self._literal:
            return SignReading(sign, sign, False)
        values = self._values.get(sign, [])
        used = next((one for one in values if aligned and self._listed(one.value) == aligned), None)
        mapping = used or next(iter(values), None)
        if not used and not (mapping and mapping.confidence >= SURE):
            for hunch in self._decisions.hunches(sign):
                return SignReading(sign, hunch, True, True)
        if mapping is None:
            return SignReading(sign, "", True)
        return SignReading(sign, mapping.value.replace(" ", ""), mapping.confidence < SURE)

    def _listed(self, value: str) -> str:
        """As the known list writes it, without the person's own letters."""
        for letter in (*self._own, " "):
            value = value.replace(letter, "")
        return value or SILENT
