"""Which characters of a text are its editor's marks. Each of them is a letter in some transliteration."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from store.words.splitter import VOWELS
from store.words.splitting import Mode

DOT_BELOW = "\u0323"

# How far a dotted letter is taken for a letter before the text says anything: ḥ ṣ ṭ, and then ṇ ṛ.
_USUAL_DOTS = dict.fromkeys("hstzdk", 4) | dict.fromkeys("nmrl", 2)
# `?` and `!` are a glottal stop and a click where this share of the words has one inside.
_INSIDE_SHARE = 0.03


@dataclass(frozen=True)
class Conventions:
    doubting_dots: frozenset[str]  # The letters under which a dot says that the reading is uncertain.
    letters: str  # Those of `<>?!#:'` that are no marks.
    illegible: str  # Those of `•+*xX` that stand for a sign that cannot be read. Otherwise `•` divides.
    dashes: bool  # Whether a hyphen is a gap, as in Latin epigraphy.

    @classmethod
    def of(cls, text: str, mode: Mode) -> "Conventions":
        def count(pattern: str) -> int:
            return sum(1 for _ in re.finditer(pattern, text))

        words, hyphens = text.split(), mode == "hyphens"
        letters = ""
        angles, paired = text.count("<") + text.count(">"), count(r"<[^<>\n]+>|<(?=<[^<>\n]+>>)")
        # Where both are letters, for ayin and aleph, as many words have one of them alone.
        alone = sum(("<" in word) != (">" in word) for word in words) if paired else 0
        if 2 * paired < 0.9 * angles or (alone > 8 and alone > angles / 2):
            letters += "<>"
        for mark in "?!#" if not hyphens else "":
            inside = count(rf"(?<![\[(]){re.escape(mark)}[^\W\d]") if mark in text else 0
            if inside > max(_INSIDE_SHARE * len(words), 2 * (mode != "ipa" and mark == "?")):
                letters += mark
        colons = text.count(":")
        if hyphens or (colons and count(rf"[{VOWELS}]:") >= 0.9 * colons and 2 * count(r"\w:\w") >= colons):
            letters += ":"
        if not (hyphens and 0 < count(r"(?<!\S)[\[\]]?'") <= 2 * count(r"'[\[\]]?(?!\S)")):
            letters += "'"
        glued = count(r"\S•|•\S") if "•" in text else 0
        bullets = bool(glued) and (bool(count(r"[-\[•~]•|•[-\]]")) or glued < count(r"[^\s•] +[^\s•]"))
        # No language doubles a letter as often as damage does.
        crosses, exes = (10 * text.count(2 * mark) > text.count(mark) for mark in "+x")
        dashes = not hyphens and ("---" in text or "[+" in text or crosses)
        illegible = "•" * bullets + "+*" * dashes + ("xX" if hyphens else "x" * (exes and "[" in text))
        return cls(_doubting_dots(text, hyphens), letters, illegible, dashes)


def _doubting_dots(text: str, hyphens: bool) -> frozenset[str]:
    """A letter keeps its dot in every token of a word. A doubtful one turns up elsewhere without it."""
    if DOT_BELOW not in (text := unicodedata.normalize("NFD", text)):
        return frozenset()
    words = Counter(re.sub(r"[\[\]⟦⟧⸢⸣.,;]", "", text).lower().split())
    evidence: Counter[str] = Counter()
    for word, tokens in words.items():
        for letter in set(re.findall(f"(.){DOT_BELOW}", word)):
            twins = word.replace(letter + DOT_BELOW, letter), word.replace(DOT_BELOW, "")
            evidence[letter] += -1 if any(twin in words for twin in twins) else tokens > 1
    usual = _USUAL_DOTS
    if not (hyphens or "[" in text or "]" in text):
        usual = usual | dict.fromkeys("aeiou", 2)  # As in Yoruba.
    elif evidence.keys() & set("aeiou"):
        usual = {}
    return frozenset(letter for letter, steady in evidence.items() if steady + usual.get(letter, 0) < 2)
