"""All that the lost words show of themselves, in the whole text or in a part of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.texts.parts import Part, narrowed
from solver import Kind, Lexicon, script
from solver.decisions import DecisionIndex
from solver.lexicon import Word
from solver.script.affixes import Affix, AffixKind, Paradigm
from solver.script.alternations import Alternation
from solver.script.grid import SignGrid
from solver.script.neighbours import Neighbours
from solver.script.positions import Positions, Unseen
from solver.script.variants import Variants
from store import texts
from store.texts import Line

BARE = "∅"


class Study:
    """Each finding is worked out when it is first asked for."""

    def __init__(self, lost: Lexicon, decisions: DecisionIndex, lines: Iterable[Line] | None = None) -> None:
        """`lines` narrows it to their tokens."""
        tokens = None
        if lines is not None:
            tokens = Counter(token.entry for line in lines for token in line.tokens if token.attests)
        self.decisions, self.sample = decisions, script.Sample.of(lost, decisions.active, tokens)
        self.joint = joint(lost)

    @classmethod
    def of(cls, bench: Workbench, part: Part = ()) -> "Study":
        with bench.file.reading():
            lines = narrowed(texts.lines(bench.file), part).values() if part else None
            return cls(bench.lexicon("lost"), bench.decisions(), lines)

    @cached_property
    def positions(self) -> list[Positions]:
        return script.positions(self.sample)

    @cached_property
    def unseen(self) -> Unseen:
        return script.unseen_signs(self.sample)

    @cached_property
    def neighbours(self) -> list[Neighbours]:
        return script.neighbours(self.sample)

    @cached_property
    def affixes(self) -> list[Affix]:
        return script.affixes(self.sample)

    @cached_property
    def paradigms(self) -> list[Paradigm]:
        return script.paradigms(self.sample, self.affixes)

    @cached_property
    def alternations(self) -> list[Alternation]:
        return script.alternations(self.sample)

    @cached_property
    def variants(self) -> list[Variants]:
        return script.variants(self.sample)

    @cached_property
    def words_with(self) -> dict[str, list[Word]]:
        found = defaultdict(list)
        for word in self.sample.words:
            for sign in set(word):
                found[sign].append(word)
        return found

    def grid(self, decisions: DecisionIndex | None = None) -> SignGrid:
        """The person's rows and columns, and a proposal for the other signs."""
        decided = decisions or self.decisions
        rows, columns = (
            {each.subject: each.target.split() for each in decided.of_kind(kind)}
            for kind in (Kind.ROW, Kind.COLUMN)
        )
        return self._proposal.around(rows, columns)

    @cached_property
    def _proposal(self) -> SignGrid:
        return script.propose_grid(self.sample, self.affixes)

    def commonest(self, words: Iterable[Word]) -> list[Word]:
        return sorted(words, key=lambda word: -self.sample.tokens([word]))

    def written(self, word: Iterable[str]) -> str:
        return self.joint.join(sign or "…" for sign in word)

    def affix(self, kind: AffixKind, signs: Word) -> str:
        """As in `-si-jo` and `a-`."""
        if not signs:
            return BARE
        return f"-{self.written(signs)}" if kind == "ending" else f"{self.written(signs)}-"

    def unseen_in_words(self) -> str:
        estimate, low, high, _ = self.unseen
        if estimate < 0.5:
            return "probably none unseen"
        return f"some {max(1, round(estimate)):,} unseen ({low:,.0f}–{high:,.0f})"


def joint(lost: Lexicon) -> str:
    """What most of its words have between their signs."""
    words = (entry for entry in lost.entries[:200] if len(entry.variants[0]) > 1)
    marks = Counter(entry.joined(("", "")) for entry in words)
    return max(marks, key=marks.__getitem__, default="")
