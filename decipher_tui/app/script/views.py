"""The ways to look at a script. Each has its rows, the details of a row, and the words behind both."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Generic, NamedTuple

from textual.content import Content

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.labels import Labels
from decipher_tui.app.widgets.table import Column, Row
from decipher_tui.workbench.script.study import BARE, Study
from solver.lexicon import Word
from solver.script.affixes import Affix, AffixKind, Paradigm, attached
from solver.script.alternations import Alternation
from solver.script.neighbours import Neighbours
from solver.script.positions import PLACES, Positions, places
from solver.script.variants import Variants

_LEADERS = 5
_EIGHTHS = " ▏▎▍▌▋▊▉█"
_PLACES = {"middle": "in the middle", "unknown": "beside a break"}


class Detail(NamedTuple):
    label: Content
    words: Sequence[Word]
    remark: str = ""


class View(Generic[Row]):
    NAME: ClassVar[str]
    DETAILS: ClassVar[str]
    EMPTY: ClassVar[str] = "The words show none that is clear of chance. More text may."

    def __init__(self, study: Study, labels: Labels) -> None:
        """It may take a while, so it is made in the background."""
        self.study, self.labels = study, labels
        self.rows: Sequence[Row] = self.find()

    def find(self) -> Sequence[Row]:
        raise NotImplementedError

    def columns(self) -> list[Column[Row]]:
        raise NotImplementedError

    def label(self, row: Row) -> Content:
        raise NotImplementedError

    def words(self, row: Row) -> Sequence[Word]:
        raise NotImplementedError

    def details(self, row: Row) -> Iterator[Detail]:
        return (Detail(self.word(word), [word]) for word in self.words(row))

    def signs(self, row: Row) -> Sequence[str]:
        """The first is the one that a decision would be about."""
        return ()

    def remark(self) -> str:
        return ""

    def word(self, signs: Word, style: str = "") -> Content:
        return self.labels.spelled(self.study.written(signs), [[sign or "…" for sign in signs]], style)

    def affix(self, kind: AffixKind, signs: Word) -> Content:
        word = self.word(signs, cells.SIGN)
        return cells.plain(BARE, cells.MUTED) if not signs else "-" + word if kind == "ending" else word + "-"

    def count(self, title: str, number: Any, width: int = 6, needs: int = 0) -> Column[Row]:
        return Column(title, lambda row: f"{number(row):,}", width, 0, lambda row: -number(row), True, needs)

    def strength(self, score: Any) -> Column[Row]:
        most = max(map(score, self.rows), default=1) or 1
        return Column(
            " strength", lambda row: " " + _bar(score(row) / most, 8), 9, 0, lambda row: -score(row)
        )

    def heading(self, title: str) -> Column[Row]:
        return Column(title, self.label, 8, 1, order=lambda row: self.label(row).plain)


def _bar(share: float, width: int) -> Content:
    whole, part = divmod(max(round(share * width * 8), int(share > 0)), 8)
    return Content.styled(("█" * whole + _EIGHTHS[part]).ljust(width)[:width], cells.VALUE)


class Signs(View[Positions]):
    NAME, DETAILS = "signs", "where, and with what"

    def find(self) -> Sequence[Positions]:
        _ = self.study.alternations, self.study.neighbours, self.study.words_with
        return self.study.positions

    def columns(self) -> list[Column[Positions]]:
        def place(name: str, title: str) -> Column[Positions]:
            def share(row: Positions) -> float:
                return float(getattr(row, name) / row.uses)

            return Column(title, lambda row: _bar(share(row), 5), 5, order=lambda row: -getattr(row, name))

        return [
            Column("sign", self.label, 5, 1, order=lambda row: row.sign),
            self.count("uses", lambda row: row.uses),
            self.count("words", lambda row: row.words, needs=50),
            *map(place, PLACES[:4], ("first", "mid", "last", "alone")),
        ]

    def remark(self) -> str:
        return self.study.unseen_in_words()

    def label(self, row: Positions) -> Content:
        return self.labels.sign(row.sign)

    def words(self, row: Positions) -> Sequence[Word]:
        return self.study.words_with[row.sign]

    def signs(self, row: Positions) -> Sequence[str]:
        return (row.sign,)

    def details(self, row: Positions) -> Iterator[Detail]:
        sign, words = row.sign, self.words(row)
        for place in PLACES:
            if getattr(row, place):
                there = [word for word in words if (sign, place) in places(word)]
                yield Detail(Content(_PLACES.get(place, place)), there)
        for one in [one for one in self.study.alternations if sign in one[:2] and one.stems[1:]][:_LEADERS]:
            other = self.labels.sign(one.other if one.sign == sign else one.sign)
            yield Detail("alternates: " + other, one.words, f"{len(one.stems):,} stems")
        for pair in [pair for pair in self.study.neighbours if sign in pair[:2] and pair.score > 2][
            : 2 * _LEADERS
        ]:
            label = (
                "before " + self.labels.sign(pair.next)
                if pair.sign == sign
                else "after " + self.labels.sign(pair.sign)
            )
            yield Detail(
                label, [w for w in words if pair[:2] in pairwise(w)], f"×{pair.observed / pair.expected:.1f}"
            )


class Endings(View[Affix]):
    NAME, DETAILS = "endings", "stems, and other affixes"
    KIND: ClassVar[AffixKind] = "ending"

    def find(self) -> Sequence[Affix]:
        return [affix for affix in self.study.affixes if affix.kind == self.KIND]

    def columns(self) -> list[Column[Affix]]:
        return [
            self.heading(self.KIND),
            self.count("words", lambda row: len(row.words)),
            self.count("tokens", lambda row: self.study.sample.tokens(row.words)),
            self.strength(lambda row: row.score),
        ]

    def label(self, row: Affix) -> Content:
        return self.affix(row.kind, row.signs)

    def words(self, row: Affix) -> Sequence[Word]:
        return row.words

    def details(self, row: Affix) -> Iterator[Detail]:
        likely, attested = [(), *(affix.signs for affix in self.rows)], self.study.sample.words
        takes = {
            stem: [one for one in likely if attached(row.kind, stem, one) in attested] for stem in row.stems
        }
        for stem, _ in Counter({stem: len(each) for stem, each in takes.items()}).most_common():
            others = (self.affix(row.kind, one).without_spans for one in takes[stem] if one != row.signs)
            label = cells.joined([self.word(stem), cells.joined(others).stylize(cells.MUTED)], "  ")
            yield Detail(label, [attached(row.kind, stem, one) for one in takes[stem]])


class Prefixes(Endings):
    NAME = "prefixes"
    KIND = "prefix"


class Paradigms(View[Paradigm]):
    NAME, DETAILS = "paradigms", "their stems"

    def find(self) -> Sequence[Paradigm]:
        return self.study.paradigms

    def columns(self) -> list[Column[Paradigm]]:
        return [
            self.heading("affixes"),
            self.count("stems", lambda row: len(row.stems), 5),
            self.strength(lambda row: row.score),
        ]

    def label(self, row: Paradigm) -> Content:
        return cells.joined(self.affix(row.kind, affix) for affix in row.affixes)

    def words(self, row: Paradigm) -> Sequence[Word]:
        return row.words

    def details(self, row: Paradigm) -> Iterator[Detail]:
        return (Detail(self.word(stem), row.forms(stem)) for stem in row.stems)


class Alternations(View[Alternation]):
    NAME, DETAILS = "alternations", "their stems"

    def find(self) -> Sequence[Alternation]:
        return self.study.alternations

    def columns(self) -> list[Column[Alternation]]:
        return [
            self.heading("last sign"),
            self.count("stems", lambda row: len(row.stems), 5),
            Column("chance", lambda row: cells.figure(row.expected), 6, right=True),
            self.strength(lambda row: row.score),
        ]

    def label(self, row: Alternation) -> Content:
        return cells.joined([self.labels.sign(row.sign), "~", self.labels.sign(row.other)])

    def words(self, row: Alternation) -> Sequence[Word]:
        return row.words

    def details(self, row: Alternation) -> Iterator[Detail]:
        return (Detail(self.word(stem), [(*stem, last) for last in row[:2]]) for stem in row.stems)


class Pairs(View[Neighbours]):
    NAME, DETAILS = "neighbours", "the words that have it"

    def find(self) -> Sequence[Neighbours]:
        _ = self.study.words_with
        return self.study.neighbours

    def columns(self) -> list[Column[Neighbours]]:
        def verdict(row: Neighbours) -> Cell:
            return cells.plain(
                " attract" if row.score > 2 else " avoid" if row.score < -2 else "", cells.MUTED
            )

        return [
            self.heading("signs"),
            self.count("seen", lambda row: row.observed, 5),
            Column("chance", lambda row: cells.figure(row.expected), 6, 0, lambda row: -row.expected, True),
            Column("", verdict, 8, order=lambda row: row.score),
        ]

    def label(self, row: Neighbours) -> Content:
        return self.word(row[:2], cells.SIGN)

    def words(self, row: Neighbours) -> Sequence[Word]:
        return [word for word in self.study.words_with[row.sign] if row[:2] in pairwise(word)]


class Variant(View[Variants]):
    NAME, DETAILS = "variants", "spelt with either"
    EMPTY = "No two signs replace each other often enough to look like variants."

    def find(self) -> Sequence[Variants]:
        return self.study.variants

    def columns(self) -> list[Column[Variants]]:
        return [
            self.heading("one sign?"),
            self.count("words", lambda row: len(row.spellings), 5),
            self.strength(lambda row: row.score),
        ]

    def remark(self) -> str:
        return "`m` merges the two" if self.rows else ""

    def label(self, row: Variants) -> Content:
        return cells.joined([self.labels.sign(row.sign), "=", self.labels.sign(row.other)])

    def words(self, row: Variants) -> Sequence[Word]:
        return row.words

    def signs(self, row: Variants) -> Sequence[str]:
        return row[:2]

    def details(self, row: Variants) -> Iterator[Detail]:
        return (Detail(cells.joined(map(self.word, pair), "  "), pair) for pair in row.spellings)


VIEWS: list[type[View[Any]]] = [Signs, Endings, Prefixes, Paradigms, Alternations, Pairs, Variant]
