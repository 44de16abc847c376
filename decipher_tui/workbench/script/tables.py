"""The study of the script as tables."""

from collections.abc import Callable, Iterable

from decipher_tui.workbench.script.study import Study
from solver.lexicon import Word
from solver.script.neighbours import Neighbours
from solver.script.positions import Positions
from store.formats.tables import Sheet

_DIGITS = 2


def _listed(study: Study, words: Iterable[Word]) -> str:
    return "|".join(map(study.written, words))


def _positions(study: Study) -> Sheet:
    return Sheet("Positions", list(Positions._fields), study.positions)


def _neighbours(study: Study) -> Sheet:
    rows = ((*row[:3], round(row.expected, _DIGITS), round(row.score, _DIGITS)) for row in study.neighbours)
    return Sheet("Neighbours", list(Neighbours._fields), rows)


def _affixes(study: Study) -> Sheet:
    rows = (
        (
            kind,
            study.written(signs),
            round(score, _DIGITS),
            len(words),
            round(expected, _DIGITS),
            study.sample.tokens(words),
            _listed(study, stems),
        )
        for kind, signs, score, expected, words, stems in study.affixes
    )
    return Sheet("Affixes", ["kind", "affix", "score", "words", "expected", "tokens", "stems"], rows)


def _paradigms(study: Study) -> Sheet:
    rows = (
        (
            kind,
            "|".join(study.written(affix) or study.affix(kind, affix) for affix in affixes),
            round(score, _DIGITS),
            len(stems),
            _listed(study, stems),
        )
        for kind, affixes, score, stems in study.paradigms
    )
    return Sheet("Paradigms", ["kind", "affixes", "score", "count", "stems"], rows)


def _alternations(study: Study) -> Sheet:
    rows = (
        (sign, other, round(score, _DIGITS), len(stems), round(expected, _DIGITS), _listed(study, stems))
        for sign, other, score, expected, stems in study.alternations
    )
    return Sheet("Alternations", ["sign", "other", "score", "count", "expected", "stems"], rows)


def _variants(study: Study) -> Sheet:
    rows = (
        (
            sign,
            other,
            round(score, _DIGITS),
            len(spellings),
            "|".join(" ~ ".join(map(study.written, pair)) for pair in spellings),
        )
        for sign, other, score, _, spellings in study.variants
    )
    return Sheet("Variants", ["sign", "other", "score", "count", "words"], rows)


TABLES: dict[str, Callable[[Study], Sheet]] = {
    "positions": _positions,
    "neighbours": _neighbours,
    "affixes": _affixes,
    "paradigms": _paradigms,
    "alternations": _alternations,
    "variants": _variants,
}
