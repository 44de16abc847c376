"""The distinct words that the study of a script counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log

from solver.decisions import Decision, DecisionIndex
from solver.lexicon import Lexicon, Word
from solver.progress import tracked

# No sign is empty or holds white space, so these two cannot be mistaken for one.
GAP = ""  # An illegible sign, or a break.
BOUNDARY = " "  # The start or the end of a word.


@dataclass(frozen=True)
class Sample:
    """Each distinct word, with the tokens of each entry that spells it. A broken end is a `GAP`."""

    words: Mapping[Word, Mapping[str, int]]

    @classmethod
    def of(
        cls, lexicon: Lexicon, decisions: Iterable[Decision] = (), tokens: Mapping[str, int] | None = None
    ) -> "Sample":
        """Merged signs count as one, and what is ignored not at all. `tokens` picks and counts entries."""
        decided = DecisionIndex(decisions)
        read = decided.heads | dict.fromkeys(lexicon.illegible, GAP)
        words: dict[Word, dict[str, int]] = {}
        for entry in tracked(lexicon.entries, "counting the words"):
            count = (entry.frequency or 1) if tokens is None else tokens.get(entry.text, 0)
            signs = [
                read.get(sign, sign) for sign in entry.variants[0] if sign not in decided.ignored["sign"]
            ]
            if count and any(signs) and entry.text not in decided.ignored["lost"]:
                start, end = entry.broken_ends
                words.setdefault((*[GAP] * start, *signs, *[GAP] * end), {})[entry.text] = count
        return cls(dict(sorted(words.items())))

    @cached_property
    def whole(self) -> list[Word]:
        return [word for word in self.words if GAP not in word]

    @cached_property
    def signs(self) -> Counter[str]:
        """How often each stands in the distinct words."""
        return Counter(sign for word in self.words for sign in word if sign)

    def entries(self, words: Iterable[Word]) -> set[str]:
        return {entry for word in words for entry in self.words.get(word, ())}

    def tokens(self, words: Iterable[Word]) -> int:
        return sum(sum(self.words[word].values()) for word in words)


def surprise(count: float, expected: float) -> float:
    """The log-likelihood ratio of a Poisson count: positive above expectation, and negative below."""
    ratio = (count * log(count / expected) if count else 0) - (count - expected)
    return ratio if count >= expected else -ratio
