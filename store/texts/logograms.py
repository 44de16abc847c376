"""Which signs of a text stand for words or numbers, and so tell nothing of its sounds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from solver.lexicon import Word
from store.texts.tokens import TokenKind
from store.words.folding import is_capitalised
from store.words.splitter import Splitter

# A shape of sign, such as consonant and vowel, is usual for a syllabary if it fills this share of its words.
_USUAL_SHARE = 0.02
_LIGATURE = re.compile(r"\S[+±×:;]|[+±×:;]\S")
_NUMERAL_MARKS = set("./⁄,'′≈")


def sign_kinds(words: Mapping[Word, int], splitter: Splitter) -> dict[str, TokenKind]:
    """The signs that spell no sound, from the text's words and their counts, or as the person says."""
    if not splitter.splitting.editor_marks:
        kinds = {}
    elif splitter.mode == "hyphens":
        kinds = _in_syllabary(words)
    else:
        kinds = _in_alphabet(words, splitter)
    kinds |= dict.fromkeys(splitter.splitting.logograms, TokenKind.LOGOGRAM)
    return {sign: kind for sign, kind in kinds.items() if sign not in splitter.splitting.not_logograms}


def _is_number(text: str) -> bool:
    return any(map(str.isnumeric, text)) and all(
        unicodedata.category(character)[0] == "N" or character in _NUMERAL_MARKS for character in text
    )


def _shape(sign: str) -> str:
    if _is_number(sign):
        return "number"
    if re.match(r"\*\d", sign):
        return "*"
    letters = re.sub(r"[=\u0300-\u036f]|[\d₀-₉ₓ]+$", "", unicodedata.normalize("NFD", sign).lower())
    return (
        re.sub("[aeiou]", "V", re.sub("[b-df-hj-np-tv-zʾʿ'’ŋ]", "C", letters))
        if letters[:1] < "\u0370"
        else "?"
    )


def _in_syllabary(words: Mapping[Word, int]) -> dict[str, TokenKind]:
    """A logogram has capitals where syllables have none, or stands alone and is not shaped like them."""
    long = [word for word in words if len(word) > 1]
    shapes = {sign: _shape(sign) for word in words for sign in word}
    slots = Counter(shapes[sign] for word in long for sign in word)
    members = Counter(shapes[sign] for sign in {sign for word in long for sign in word})
    usual = {"V", "CV"} | {
        shape
        for shape, count in slots.items()
        if count >= _USUAL_SHARE * slots.total() and members[shape] > 1
    }
    usual -= {"*"}
    small = 3 * sum(not "".join(word).isupper() for word in long) > len(long)
    within: Counter[str] = Counter()
    for word in long:
        if any(shapes[sign] in usual for sign in word):
            within.update(dict.fromkeys(word, words[word]))

    def kind(sign: str) -> TokenKind | None:
        shape, alone = shapes[sign], words.get((sign,), 0)
        if shape == "number":
            return None if shape in usual else TokenKind.NUMBER
        if re.match(r"[a-z]{5,}\W", sign):
            return TokenKind.APPARATUS
        # Among syllables in capitals, `AROM` is too long to be one, and `VS` has no vowel.
        name = sign.isupper() and shape not in usual and (len(shape) > 3 or shape.strip("C") == "")
        if _LIGATURE.search(sign) or name or (small and sign.isupper()):
            return TokenKind.LOGOGRAM
        if shape in usual or within[sign] > (0 if shape == "*" else alone):
            return None
        if sign.islower() or all(unicodedata.category(character)[0] in "PS" for character in sign):
            return TokenKind.APPARATUS if alone else None
        return TokenKind.LOGOGRAM if alone or sign.isupper() or shape == "*" else None

    return {sign: found for sign in shapes if (found := kind(sign))}


def _in_alphabet(words: Mapping[Word, int], splitter: Splitter) -> dict[str, TokenKind]:
    """Numerals, Unicode's ideograms, stray symbols, and capitals that keep apart from small letters."""
    uses, among_small, numerals = Counter[str](), Counter[str](), Counter[str]()
    for word in words:
        text = "".join(word)
        uses.update(word)
        if _is_number(text):
            numerals.update(word)
        elif sum(map(str.islower, word)) >= sum(map(str.isupper, word)) or is_capitalised(text):
            among_small.update(word)
    total = uses.total()
    small = 2 * sum(count for sign, count in uses.items() if sign.islower()) > total
    prose = splitter.folding.capitals or splitter.splitting.fold_case
    kinds = {}
    for sign, count in uses.items():
        if sign[0].isnumeric() and 2 * numerals[sign] > count and 2 * numerals.total() < total:
            kinds[sign] = TokenKind.NUMBER
        elif (
            re.search("IDEOGRAM|MONOGRAM|AEGEAN .*(?:UNIT|MEASURE)", unicodedata.name(sign[0], ""))
            or (small and not prose and sign.isupper() and 3 * among_small[sign] < count)
            or (
                small
                and not sign.isascii()
                and unicodedata.category(sign[0]) in ("So", "Po")
                and 100 * count < total
            )
        ):
            kinds[sign] = TokenKind.LOGOGRAM
    return kinds
