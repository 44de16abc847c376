"""From a corpus's text to its words, written as the side's entries are."""

import unicodedata
from collections.abc import Callable, Collection

import regex

from solver.errors import DecipherError
from store.texts.dividers import word_pattern
from store.words.splitter import Splitter
from store.words.splitting import Splitting

# Private-use and unassigned code points are where undeciphered scripts live.
_LETTERS = r"\p{L}\p{M}\p{Co}\p{Cn}"
_PLAIN_WORDS = regex.compile(f"[{_LETTERS}]+").findall


class Tokenizer:
    """`listed` are the spellings of the side's entries. With a `language`, words become their lemmas."""

    def __init__(self, listed: Collection[str], splitting: Splitting, language: str = "") -> None:
        self._listed, self._splitter = set(listed), Splitter(splitting)
        self._pieces = word_pattern(self._splitter).findall
        self._by_lower_case = {word.lower(): word for word in sorted(listed)}
        self._lemma = lemmatiser(language) if language else None
        self._hyphenated = splitting.signs == "hyphens"
        extra = set("".join(listed)).union("-*0123456789" if self._hyphenated else "")
        marks = "".join(regex.escape(mark, special_only=False) for mark in extra if not mark.isalpha())
        self._runs = regex.compile(f"[{_LETTERS}{marks}]+").findall

    def words(self, chunk: str) -> list[str]:
        """The words in a piece of text that has no white space."""
        words: list[str] = []
        for piece in self._pieces(self._splitter.fold(unicodedata.normalize("NFC", chunk))):
            for run in self._runs(piece):
                word = self._word(run)
                # An apostrophe or a hyphen is part of the listed words that have one, and divides others.
                whole = word in self._listed or self._hyphenated or run.isalpha()
                words += [word] if whole else map(self._word, _PLAIN_WORDS(run))
        return words

    def _word(self, token: str) -> str:
        if token in self._listed:
            return token
        if listed := self._by_lower_case.get(token.lower()):
            return listed
        if not self._lemma:
            return token
        lemma = self._lemma(token)
        return lemma if lemma in self._listed else self._by_lower_case.get(lemma.lower(), lemma.lower())


def lemmatiser(language: str) -> Callable[[str], str]:
    import simplemma

    try:
        simplemma.lemmatize("a", language)
    except ValueError as error:
        raise DecipherError(
            f"There is no lemmatiser for “{language}”. Give a code such as en, or leave the language out."
        ) from error
    return lambda token: simplemma.lemmatize(token, language)
