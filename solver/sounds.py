"""What the known letters sound like, as rough romanisations that the person can correct."""

import tempfile
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

# A sound is written in these. The apostrophe is a glottal or pharyngeal consonant.
SYMBOLS = frozenset("abcdefghijklmnopqrstuvwxyz'")

# Letters of the IPA that anyascii takes by their looks, or that Unicode counts as Greek.
_IPA = dict(zip("ɯɕʨʎɮʕʿβθχ", ("u", "sh", "tsh", "l", "l", "'", "'", "b", "th", "kh"), strict=True))
# Consonants of the ancient languages, to which uroman gives a modern value or a part of their names.
_ANCIENT = dict.fromkeys("אܐܥ𐤀𐤏", "'") | {"ב": "b", "ו": "w", "פ": "p", "ܝ": "y", "ϝ": "w"}
_LATIN_NAMES = ("LATIN", "MODIFIER LETTER")
# Marks that are no mere accents: the vowels of Indic scripts, and the voicing of kana.
_SOUNDED_MARKS = ("VOWEL SIGN", "VIRAMA", "SOUND MARK")


def base_letter(letter: str) -> str:
    """Without its marks and in lower case: α for ά."""
    return "".join(c for c in unicodedata.normalize("NFD", letter) if not _is_mark(c)).casefold()


def propose(letters: Iterable[str]) -> dict[str, str]:
    """Each letter's sound, or "" where none is known, as for punctuation and private-use characters."""
    cores = {letter: _core(letter) for letter in letters}
    foreign = frozenset(core for core in cores.values() if not all(map(_is_latin, core)))
    romanised = _romanised(foreign) | _ANCIENT if foreign else {}
    spellings = {letter: romanised.get(core) or _latin(core) for letter, core in cores.items()}
    return {letter: "".join(c for c in text.lower() if c in SYMBOLS) for letter, text in spellings.items()}


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_latin(character: str) -> bool:
    return character in _IPA or unicodedata.name(character, "").startswith(_LATIN_NAMES)


def _core(letter: str) -> str:
    """The characters that carry its sound. A modifier, as in pʰ or aː, counts only where it stands alone."""
    sounded = [
        c
        for c in unicodedata.normalize("NFD", letter)
        if c.isalpha() or (_is_mark(c) and any(kind in unicodedata.name(c, "") for kind in _SOUNDED_MARKS))
    ]
    plain = [c for c in sounded if unicodedata.category(c) != "Lm"]
    return unicodedata.normalize("NFC", "".join(plain or sounded).casefold())


def _latin(text: str) -> str:
    if text.isascii():
        return text
    from anyascii import anyascii

    return "".join(_IPA.get(c) or anyascii(c) for c in text if _is_latin(c))


@cache
def _romanised(texts: frozenset[str]) -> dict[str, str]:
    """uroman takes seconds to parse its tables, so it gets only the rows that name these characters."""
    from uroman import Uroman

    characters = set("".join(texts))
    codes = {f"{ord(c):04X}" for c in characters}

    def needed(row: str) -> bool:
        return row.split()[1] in codes if row.startswith("::u ") else not characters.isdisjoint(row)

    with tempfile.TemporaryDirectory() as folder:
        for table in Uroman.default_data_dir().iterdir():
            rows = [] if table.name == "UnicodeData.txt" else table.read_text("utf-8").split("\n")
            kept = rows if table.name == "Scripts.txt" else filter(needed, rows)
            Path(folder, table.name).write_text("\n".join(kept), "utf-8")
        romaniser = Uroman(Path(folder))
    return {text: romaniser.romanize_string(text) for text in texts}
