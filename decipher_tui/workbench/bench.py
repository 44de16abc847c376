"""An open project, as the solver and the screens see it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from solver import DecipherError, Decision, Kind, Lexicon, Problem, Solution
from solver.decisions import DecisionIndex, Inventory
from solver.lexicon import Side
from solver.solution import CANDIDATES, Candidate
from solver.text import Text
from store import chance, decision_log, results, runs, sounds, texts, versions, words
from store.gold import gold_size
from store.projects.connection import ProjectFile
from store.runs import Run
from store.texts import cuts
from store.texts.undivided import Undivided


class Revision(NamedTuple):
    """Stamps to compare with earlier ones, so as to reload only what has changed."""

    words: Hashable
    decisions: Hashable
    runs: Hashable


class Workbench:
    """Any thread may use it. The other modules of this package are the things to do with it."""

    def __init__(self, file: ProjectFile) -> None:
        self.file = file
        self._lexicons: dict[Side, tuple[Hashable, Lexicon]] = {}
        self._known: tuple[Hashable, Lexicon] | None = None
        self._undivided: tuple[Hashable, Undivided | None] | None = None
        self._revision: tuple[object, Revision] | None = None
        self._firsts: tuple[Run, Sequence[Candidate]] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def name(self) -> str:
        return self.path.stem

    def revision(self) -> Revision:
        """Cheap to poll. It follows what is saved here or elsewhere, and a run whose process dies."""
        with self.file.reading():
            moment = self.file.data_version(), [run.id for run in runs.running(self.file)]
            if (cached := self._revision) is None or cached[0] != moment:
                shown = filter(None, (self.current_run(), *runs.history(self.file)))
                own = self._own().own_words.values()
                stamps = Revision(
                    (
                        *versions.load(self.file).items(),
                        gold_size(self.file),
                        texts.size(self.file),
                        cuts.version(self.file),
                        *own,
                    ),
                    decision_log.length(self.file),
                    (*((run.id, run.state, run.seconds) for run in shown), chance.stamp(self.file)),
                )
                cached = self._revision = moment, stamps
        return cached[1]

    def lexicon(self, side: Side) -> Lexicon:
        """The same object until the words change."""
        with self.file.reading():
            version = self._version(side)
            cached = self._lexicons.get(side)
            if cached is None or cached[0] != version:
                proposed = sounds.load(self.file) if side == "known" else {}
                cached = self._lexicons[side] = (
                    version,
                    replace(words.lexicon(self.file, side), sounds=proposed),
                )
        return cached[1]

    def _version(self, side: Side) -> Hashable:
        cut = cuts.version(self.file) if side == "lost" else None
        return versions.load(self.file).get(side), words.heading(self.file, side).name, cut

    def undivided(self) -> Undivided | None:
        """The lost text, if its words are a run's to find."""
        with self.file.reading():
            version = self._version("lost")
            if (cached := self._undivided) is None or cached[0] != version:
                cached = self._undivided = version, cuts.load(self.file)
        return cached[1]

    def text(self) -> Text | None:
        return undivided.text if (undivided := self.undivided()) else None

    def known(self) -> Lexicon:
        """The known list with the person's own words, as runs and their results have it."""
        with self.file.reading():
            listed, own = self.lexicon("known"), self._own()
            version = self._lexicons["known"][0], *own.own_words.values()
            if (cached := self._known) is None or cached[0] != version:
                cached = self._known = version, own.with_own_words(listed)
        return cached[1]

    def require_known(self) -> None:
        if not words.heading(self.file, "known").size:
            raise DecipherError(
                "That needs a known language, and the project has none yet. Add one with "
                "`decipher add --known FILE`, or try several with `decipher survey`. In the app: A or V."
            )

    def signs(self, side: Side) -> Counter[str]:
        return words.signs(self.file, side)

    def letters(self) -> Counter[str]:
        """The known list's, and then the person's own."""
        letters = self.signs("known")
        letters.update(dict.fromkeys(sorted(self._own().own_letters), 0))
        return letters

    def _own(self) -> DecisionIndex:
        made = decision_log.decisions(self.file)
        return DecisionIndex(each for each in made if each.kind in (Kind.LETTER, Kind.WORD))

    def inventory(self) -> Inventory:
        return self._listed().with_own(self._own().active)

    def _listed(self) -> Inventory:
        lost, known = words.EntryTexts(self.file, "lost"), words.EntryTexts(self.file, "known")
        return Inventory(self.signs("lost"), self.signs("known"), lost, known, self._has_gap)

    def _has_gap(self, decision: Decision) -> bool:
        return bool((text := self.text()) and text.fits(decision))

    def decisions(self) -> DecisionIndex:
        with self.file.reading():
            return DecisionIndex.fitting(decision_log.decisions(self.file), self._listed())

    def problem(self) -> Problem:
        with self.file.reading():
            self.require_known()
            decided, text = self.decisions(), self.text()
            dormant = [each for each in decided.dormant if each.binding and text]
            return Problem(self.lexicon("lost"), self.lexicon("known"), decided.binding, text, dormant)

    def problem_with(self, decisions: Sequence[Decision]) -> Problem:
        """With other decisions, such as an earlier run's, whose cut may have had other words."""
        with self.file.reading():
            lost, known, text = self.lexicon("lost"), self.lexicon("known"), self.text()
        return (
            Problem(lost, known, (), text, decisions).recut(text.first)
            if text
            else Problem(lost, known, decisions)
        )

    def current_run(self) -> Run | None:
        return runs.current(self.file)

    def solved_run(self, run: int | None = None) -> Run:
        """That run, or else the current one. It is an error if it has no result."""
        found = self.current_run() if run is None else runs.get(self.file, run)
        if found is None:
            self.require_known()
            raise DecipherError("There is no result yet. Solve the project first.")
        if not found.has_result:
            raise DecipherError(f"Run {found.id} has no result.")
        return found

    def solution(self, run: int | None = None, *, ranks: int = CANDIDATES) -> Solution:
        """With `ranks=1` it has all the mappings and pairs, at a tenth of the cost."""
        with self.file.reading():
            found = self.solved_run(run)
            if ranks == 1 and (firsts := self._firsts) and firsts[0] == found:
                return replace(results.solution(self.file, found.id, ranks=0), candidates=[*firsts[1]])
            return results.solution(self.file, found.id, ranks=ranks)

    def remember(self, run: Run, solution: Solution) -> None:
        """The result with which a run has ended, so that showing it need not read it back."""
        self._firsts = run, [each for each in solution.candidates if each.rank == 1]

    def candidates(self, lost: str) -> list[Candidate]:
        with self.file.reading():
            return results.candidates(self.file, self.solved_run().id, lost)
