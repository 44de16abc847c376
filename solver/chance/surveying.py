"""The survey: a quick look at every candidate, and the whole chance test on the leaders."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from solver.chance.checking import Trial
from solver.chance.workers import Workers
from solver.decisions import Decision
from solver.errors import DecipherError, Stopped
from solver.jit import threads
from solver.lexicon import Lexicon
from solver.problem import Problem
from solver.progress import Monitor
from solver.settings import Script, Settings
from solver.verdict import Finding, Hindsight

# A leader by luck falls back when it is tested, and another takes its place. That need not go on for ever.
_MOST_WAVES = 3

_LEADER_COST = 8  # In quick looks, for the progress bar.


@dataclass(frozen=True)
class Survey:
    """What every candidate is tried against. The `decisions` may speak only of the lost list."""

    lost: Lexicon
    decisions: Sequence[Decision]
    settings: Settings
    tried: int

    def run(
        self,
        earlier: Iterable[Finding],
        words_of: Callable[[str], Lexicon],
        save: Callable[[Finding], None],
        workers: Workers,
        leaders: int,
    ) -> list[Finding]:
        """Fill in what the `earlier` findings lack, saving each as it arrives. Returns them, best first.

        Earlier results are taken up only where they would have been worked out, so that an interruption
        does not change who the leaders are.
        """
        findings = {finding.name: finding for finding in earlier}
        scripts: dict[str, Script | None] = {}  # That the quick looks read.
        monitor, total = workers.monitor, len(findings) + _LEADER_COST * min(leaders, len(findings))

        def examine(wanted: list[Finding], phase: str, first: float, last: float) -> None:
            count = workers.threads_each(len(wanted))
            jobs = (
                (each.name, partial(self._examine, each, scripts.get(each.name), words_of(each.name), count))
                for each in wanted
            )
            monitor.report(phase, first)
            for done, (name, (finding, script)) in enumerate(workers.finish(jobs), 1):
                save(finding)
                findings[name], scripts[name] = finding, script
                monitor.report(
                    f"{phase} {done:,} of {len(wanted):,}", first + (last - first) * done / len(wanted)
                )

        unseen = [each for each in findings.values() if not (each.quick or each.error)]
        examine(unseen, "candidate", 0, len(unseen) / max(total, 1))
        standing = {name: each._replace(thorough=None) for name, each in findings.items() if not each.error}
        for _ in range(_MOST_WAVES):
            ahead = [each.name for each in sorted(standing.values(), key=lambda each: each.order)[:leaders]]
            untested = [findings[name] for name in ahead if not _tested(findings[name])]
            examine(untested, "leader", monitor.fraction, 1 - 0.3 * (1 - monitor.fraction))
            standing |= {name: findings[name] for name in ahead}
        return sorted(findings.values(), key=lambda each: each.order)

    def _examine(
        self, finding: Finding, script: Script | None, known: Lexicon, count: int, monitor: Monitor
    ) -> tuple[Finding, Script | None]:
        """Take one candidate a step further, on `count` threads."""
        try:
            trial = Trial(Problem(self.lost, known, self.decisions), self.settings, Hindsight(self.tried))
            with threads(count) as spread:
                workers = Workers(monitor, spread=spread, threads=count)
                if finding.quick:
                    return finding._replace(thorough=trial.completed(finding.quick, script, workers)), None
                reading = trial.search(workers)[0]
                return finding._replace(quick=trial.quick_check(workers, reading)), reading.recipe.script
        except Stopped:
            raise
        except DecipherError as error:
            return finding._replace(error=str(error)), None


def _tested(finding: Finding) -> bool:
    return bool(finding.error or (finding.check and finding.check.complete and not finding.check.quick))
