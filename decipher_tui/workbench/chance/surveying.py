"""Trying the lost list against many candidates, and opening one of them as a project."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from decipher_tui.workbench import projects
from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.cluster import LOCAL, Machines
from decipher_tui.workbench.runs import solving
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.lookup import Lookup, normal
from solver import DecipherError, Decision, Kind, Lexicon, Settings
from solver.chance.workers import Workers
from solver.decisions import ON_GAPS
from solver.progress import Monitor, tracked
from solver.verdict import Finding
from store import chance, decision_log, versions, words
from store.chance import Origin, Terms
from store.decision_log import Change
from store.words.building import splitter_for
from store.words.lists import load_list, read_candidates, save_list
from store.words.records import Record
from store.words.splitting import Splitting

LEADERS = 5


class Surveyed(NamedTuple):
    """A project's survey as it is saved, best first."""

    findings: list[Finding]
    settings: Settings
    stale: bool


def surveyed(bench: Workbench) -> Surveyed:
    """Before any survey, the settings are the hunches and the kind of script of the current run."""
    with bench.file.reading():
        if terms := chance.terms(bench.file):
            return Surveyed(chance.findings(bench.file), terms.settings, terms.basis != _basis(bench))
        last = solving.last_settings(bench)
        kept = [(hunch.subject, hunch.target) for hunch in bench.decisions().of_kind(Kind.HUNCH)]
    return Surveyed(
        [], Settings(script=last.script, hunches=(*last.hunches, *kept), same_values=last.same_values), False
    )


def hunches_on_signs(bench: Workbench, mappings: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """The mappings of this project's signs. Each candidate takes those whose values it can spell."""
    lookup = Lookup(bench)
    named = dict.fromkeys((lookup.sign(sign), normal(value)) for sign, value in mappings)
    if usable := tuple((sign, value) for sign, value in named if sign in lookup.inventory.signs):
        return usable
    raise DecipherError("No hunch names a sign of the lost list.")


def survey(
    bench: Workbench,
    paths: Sequence[Path] = (),
    settings: Settings | None = None,
    machines: Machines = LOCAL,
    leaders: int = LEADERS,
    *,
    skipped: Callable[[str], object] = lambda _: None,
) -> list[Finding]:
    """Add the files' candidates to the survey and rank them. With no files, rank all that it has.

    Only what is not yet saved is worked out. `skipped` hears of each file that cannot be read.
    """
    bench.file.require_writable()
    with bench.file.reading():
        before, (lost, decisions) = surveyed(bench), cutting.unbiased(bench, _on_lost_list(bench))
        terms = Terms(settings or before.settings, _basis(bench))
    if not (paths or before.findings):
        raise DecipherError("There is no survey yet. Give the files of some candidate languages.")

    def work(workers: Workers) -> list[Finding]:
        from solver.chance.surveying import Survey

        given = _read(bench, lost, paths, skipped, workers.monitor)
        chance.begin_survey(bench.file, terms, given.values())
        wanted = [finding for finding in chance.findings(bench.file) if finding.name in given or not paths]
        task = Survey(
            lost, [each for each in decisions if each.binding], terms.settings, chance.tried(bench.file)
        )
        words_of, save = (
            partial(chance.candidate, bench.file),
            partial(chance.save_finding, bench.file, terms),
        )
        return task.run(wanted, words_of, save, workers, leaders)

    return machines.do(work)


def forget(bench: Workbench) -> None:
    chance.forget_survey(bench.file)


def candidate_project(bench: Workbench, name: str) -> Path:
    """A project beside this one, with that candidate as its known list. It is made the first time.

    It has the decisions on the lost list, and knows how many candidates were tried.
    """
    file, name = bench.file, normal(name)
    with file.reading():
        known, lost, decisions = chance.candidate(file, name), bench.lexicon("lost"), _on_lost_list(bench)
        origin = Origin(chance.tried(file), surveyed(bench).settings)
        lost_list, splitting = load_list(file, "lost", lost), importing.splitting(bench, "known")
    safe_name = re.sub(r"[^\w.]+", "-", name)[:60].strip("-.")
    number = 1
    while (
        path := projects.named(f"{bench.name}-{safe_name}{f'-{number}' * (number > 1)}", bench.path.parent)
    ).exists():
        if _recount(path, cutting.unbiased(bench)[0], known, origin):
            return path
        number += 1
    with projects.creating(path) as new:
        save_list(new.file, "lost", lost_list)
        words.save_lexicon(new.file, "known", known, splitting, segmented=_segmented(known, splitting))
        decision_log.record(new.file, Change(tuple(decisions)))
        cutting.follow(new)
        chance.save_origin(new.file, origin)
    return path


def _segmented(known: Lexicon, splitting: Splitting) -> bool:
    """Whether its file gave the signs, so that they must never be split again."""
    splitter = splitter_for([Record(entry.written) for entry in known.entries], (), splitting)
    return any(
        splitter.split(entry.written).variants != entry.variants
        for entry in tracked(known.entries, "splitting the known words")
    )


def _recount(path: Path, lost: Lexicon, known: Lexicon, origin: Origin) -> bool:
    """Whether that project has these lists. If so, it learns of any candidates that were tried since."""
    try:
        with projects.open_project(path) as other:
            if (cutting.unbiased(other)[0], other.lexicon("known")) != (lost, known):
                return False
            earlier = chance.origin(other.file)
            if origin.tried > earlier.tried:
                with other.file.writing():
                    chance.save_origin(other.file, earlier._replace(tried=origin.tried))
                    # The bar has risen, which may take a run's verdict away, and so its pairs.
                    versions.mark(other.file, "number of candidates", str(origin.tried))
            return True
    except DecipherError:
        return False


def _on_lost_list(bench: Workbench) -> list[Decision]:
    """The decisions that say nothing of the known list."""
    return [
        decision
        for decision in bench.decisions().active
        if decision.kind in (Kind.MERGE, Kind.NAME, Kind.HUNCH, Kind.ROW, Kind.COLUMN, *ON_GAPS)
        or (decision.kind in (Kind.IGNORE, Kind.NOTE) and decision.target != "known")
    ]


def _basis(bench: Workbench) -> str:
    obeyed = [
        each
        for each in _on_lost_list(bench)
        if each.kind in (Kind.MERGE, Kind.IGNORE, *ON_GAPS) and not each.after_run
    ]
    decisions = sorted((each.kind, each.subject, each.target) for each in obeyed)
    return json.dumps([versions.load(bench.file).get("lost"), decisions], ensure_ascii=False)


def _read(
    bench: Workbench, lost: Lexicon, paths: Sequence[Path], skipped: Callable[[str], object], monitor: Monitor
) -> dict[str, Lexicon]:
    """Each candidate by a name of its own."""
    splitting = importing.splitting(bench, "known")
    found: dict[str, Lexicon] = {}
    for path in dict.fromkeys(paths):
        monitor.report("reading the candidates", 0)
        try:
            lexicons = read_candidates(path, splitting)
        except DecipherError as error:
            skipped(str(error))
            continue
        for lexicon in lexicons:
            name = normal(lexicon.name)
            if lexicon.by_text.keys() == lost.by_text.keys():
                skipped(f"“{name}” is the lost list itself.")
                continue
            if name in found and found[name].entries != lexicon.entries:
                name = normal(f"{name} ({path})")
            found[name] = replace(lexicon, name=name)
    if paths and not found:
        raise DecipherError("None of the files holds a candidate that can be read.")
    return found
