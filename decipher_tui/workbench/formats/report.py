"""What a report says, as sections that any template can lay out."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from importlib.metadata import version

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance import shares, verdicts
from decipher_tui.workbench.runs import caveats, grids, laws, review
from decipher_tui.workbench.runs.grids import Grid
from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.script import arranging
from decipher_tui.workbench.script.study import Study
from decipher_tui.workbench.wording import counted, sentences
from decipher_tui.workbench.words import importing
from solver import Candidate, Decision, Kind, Mapping, Settings
from solver.lexicon import SIDES
from solver.progress import tracked
from solver.solution import AFFIX_STEPS, Step
from store import runs
from store.formats.report import Aligned, Cell, Confidence, Report, Section, Stack, Table
from store.runs import Run
from store.words.splitting import Splitting

_PLOT_WIDTH = 72
_LEADERS = 15
_EXAMPLES = 3


def report(bench: Workbench, share: float | None = None) -> Report:
    """Without a run it has the script alone, with the proposed grid."""
    with bench.file.reading():
        now, study = review.update(bench, review.overview(bench), share), Study.of(bench)
        run = now.status.current
        found = [*_result(bench, now)] if run else [_proposed_grid(study, now)]
        sections = [*found, _script(study), _decisions(now), *([_repeating(bench, run)] if run else [])]
    lost, known = now.status.lost, now.status.known
    facts = [
        ("Lost script", _joined(lost.name, counted(lost.size, "word"), counted(len(now.signs), "sign"))),
        ("Known language", _joined(known.name, counted(known.size, "word")) if known.size else "none"),
    ]
    if run:
        facts += [
            ("Read as", "a syllabary" if now.result.solution.script == "syllabary" else "an alphabet"),
            ("Result", f"{counted(len(now.pairs), 'pair')}, from run {run.id} of {run.started:%Y-%m-%d}"),
            (
                "Verdict",
                verdicts.summary(now.status.check) if now.status.check else "not tested against chance",
            ),
        ]
    warnings = [
        f"This result is stale: {now.status.stale}." if now.status.stale else "",
        caveats.unfinished(now),
        caveats.weakness(now) if caveats.weak(now) else "",
    ]
    return Report(
        bench.name, facts, list(filter(None, warnings)), sections, f"decipher {version('decipher')}"
    )


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _by_sign(hunches: Iterable[tuple[str, str]]) -> str:
    values = defaultdict(list)
    for sign, value in hunches:
        values[sign].append(value)
    return "; ".join(f"{sign} = {_joined(*each)}" for sign, each in values.items())


def _result(bench: Workbench, now: Review) -> Iterator[Section]:
    if check := now.status.check:
        said = [f"{verdicts.summary(check).capitalize()}.", " ".join(verdicts.explanation(check))]
        yield Section("Verdict", said, plot=verdicts.plot(check, _PLOT_WIDTH))
    else:
        untested = (
            "This result has not been tested against chance. A solver finds some values for any two lists."
        )
        yield Section("Verdict", [untested])
    if now.result.solution.script == "syllabary":
        about = f"Each sign stands with its main value. A question mark means a confidence under {SURE:.0%}."
        yield Section("Grid", [about], [_grid(grids.syllables(now), now)])
    yield _values(now)
    yield _laws(bench)
    yield _pairs(now)


def _grid(grid: Grid, now: Review) -> Table:
    def squares(heading: str, column: str) -> Stack:
        found = (row[column] for (name, _), row in grid.rows.items() if name == heading and column in row)
        return Stack([(s.sign, s.value + "?" * (now.sign_state(s.sign) == "doubtful")) for s in found])

    headings = dict.fromkeys(heading for heading, _ in grid.rows)
    rows: list[list[Cell]] = [
        [heading or "–", *(squares(heading, column) for column in grid.columns)] for heading in headings
    ]
    return Table(["", *(column or "–" for column in grid.columns)], rows, "l" + "w" * len(grid.columns), True)


def _proposed_grid(study: Study, now: Review) -> Section:
    about = (
        "A guess from the script alone. Signs in a row alternate at the ends of stems, and may share "
        "a consonant. Signs in a column are followed by the same signs, and may share a vowel. "
        "Rows and columns that the decisions name are the author's."
    )
    rare = arranging.unplaced(study, grid := study.grid())
    said = [about, *[f"Too rare to place: {' '.join(rare)}"] * bool(rare)]
    return Section("Proposed grid", said, [_grid(arranging.layout(study, grid, leaving=rare), now)])


def _values(now: Review) -> Section:
    def other(mapping: Mapping) -> str:
        state = now.decisions.mapping_state(mapping.sign, mapping.value)
        return f"{mapping.value} ({state or ('unrated' if now.unrated else f'{mapping.confidence:.0%}')})"

    rows: list[list[Cell]] = []
    for sign, words in now.signs.items():
        remark = _joined(now.decisions.name(sign), now.decisions.note("sign", sign))
        if found := now.alphabet[sign]:
            value, pairs = found[0].value, len(now.result.uses.get((sign, found[0].value), ()))
            trust = now.decisions.mapping_state(sign, value) or _confidence(now, found[0].confidence)
            rows.append(
                [sign, f"{words:,}", value, f"{pairs:,}", trust, _joined(*map(other, found[1:])), remark]
            )
        elif remark:
            rows.append([sign, f"{words:,}", "", "", "", "", remark])
    unread = [sign for sign in now.signs if not now.alphabet[sign]]
    said = ["Each sign with the words that have it, its main value, and the pairs that use that value."]
    said += [f"These signs have no value: {' '.join(unread)}"] if unread else []
    header = ["Sign", "Words", "Value", "Pairs", "Confidence", "Other values", "Name, note"]
    return Section("Values", said, [Table(header, rows, "lrlrlww").filled()])


def _confidence(now: Review, share: float) -> Cell:
    return "unrated" if now.unrated else Confidence(share, share >= SURE)


def _laws(bench: Workbench) -> Section:
    def some(pairs: Sequence[Candidate]) -> str:
        return "; ".join(laws.shown(pairs[:_EXAMPLES]) + ["…"] * (len(pairs) > _EXAMPLES))

    rows: list[list[Cell]] = [
        [str(law), f"{len(law.pairs):,} of {len(law.pairs) + len(law.exceptions):,}", *map(some, both)]
        for law in laws.laws(bench)
        for both in [(law.pairs, law.exceptions)]
    ]
    said = f"{laws.LEGEND} The forms of one known word count once." if rows else "The pairs support no law."
    table = Table(["Law", "Holds in", "Examples", "Exceptions"], rows, "lrww").filled()
    return Section("Sound laws and spelling rules", [said], [table])


def _alignment(now: Review, pair: Candidate) -> Aligned:
    columns = now.columns(pair)

    def part(step: Step) -> str:
        taken = tuple(sign or value for each, sign, value in columns if each == step)
        return (
            now.known.by_text[pair.known] if step is Step.DROPPED else now.lost.by_text[pair.lost]
        ).joined(taken)

    prefix, ending, dropped = map(part, (Step.PREFIX, Step.ENDING, Step.DROPPED))
    stem = [(sign or "·", value) for step, sign, value in columns if step not in AFFIX_STEPS]
    last = (ending and f"+{ending}", dropped and f"({dropped})")
    return Aligned([*[(f"{prefix}+", "")] * bool(prefix), *stem, *[last] * any(last)])


def _pairs(now: Review) -> Section:
    rows: list[list[Cell]] = [
        [
            now.lost.by_text[pair.lost].written.replace("|", " | "),  # So that variants wrap.
            now.known.by_text[pair.known].written.replace("|", " | "),
            _alignment(now, pair),
            now.gloss(pair.lost, pair.known),
            now.decisions.pair_state(pair.lost, pair.known) or _confidence(now, pair.confidence),
        ]
        for pair in tracked(
            sorted(now.pairs.values(), key=lambda pair: -pair.confidence), "listing the pairs"
        )
    ]
    about = (
        "The surest first. An alignment has each sign over its letters. A plus marks a prefix or an ending, "
        "brackets an ending that the known word drops, and a dot a letter that is not written."
    )
    table = Table(["Word", "Read as", "Alignment", "Gloss", "Confidence"], rows, "wwlwl").filled()
    asked = "" if now.share is None else f"a share of at most {shares.percent(now.share)} was asked for"
    said = [sentences(now.by_chance, asked), about if rows else "No pair was accepted."]
    return Section("Pairs", list(filter(None, said)), [table])


def _script(study: Study) -> Section:
    signs: list[list[Cell]] = [
        [row.sign, *(f"{count:,}" for count in (row.uses, row.first, row.middle, row.last, row.alone))]
        for row in study.positions[:_LEADERS]
    ]
    affixes: list[list[Cell]] = [
        [
            study.affix(kind, affix),
            f"{len(words):,}",
            _joined(*map(study.written, study.commonest(words)[:5])),
        ]
        for kind, affix, _, _, words, _ in study.affixes[:_LEADERS]
    ]
    alternations: list[list[Cell]] = [
        [f"{one.sign} ~ {one.other}", f"{len(one.stems):,}", _joined(*map(study.written, one.words[:4]))]
        for one in study.alternations[:_LEADERS]
    ]
    said = (
        f"{counted(len(study.positions), 'sign')}, with {study.unseen_in_words()}. Here are the commonest, "
        "with their places in the word, the likeliest affixes, and the strongest alternations."
    )
    tables = [
        Table(["Sign", "Uses", "First", "Middle", "Last", "Alone"], signs, "lrrrrr"),
        Table(["Likely affix", "Words", "Commonest"], affixes, "lrw"),
        Table(["Alternation", "Stems", "Examples"], alternations, "lrw"),
    ]
    return Section("The script alone", [said], tables)


def _decisions(now: Review) -> Section:
    def row(decision: Decision) -> list[Cell]:
        dormant = now.decisions.dormant.get(decision)
        when = f"dormant: {dormant}" if dormant else "after a run" if decision.after_run else "before any run"
        return [str(decision), when, decision.note]

    made = [*now.decisions.active, *now.decisions.dormant]
    # A table of values makes dozens of hunches, which would bury the rest.
    hunches = [each for each in now.decisions.of_kind(Kind.HUNCH) if not each.note]
    rows = [row(decision) for decision in made if decision not in hunches]
    said = [
        "What the author fixed, as against what the program found." if made else "The author fixed nothing."
    ]
    said += [f"Hunches: {_by_sign((each.subject, each.target) for each in hunches)}."] if hunches else []
    return Section("Decisions", said, [Table(["Decision", "Made", "Note"], rows, "wlw").filled()])


def _command(run: Run) -> str:
    defaults, parts = asdict(Settings()), ["decipher solve PROJECT", f"--seed {run.settings.seed}"]
    for name, value in asdict(run.settings).items():
        if value != defaults[name] and name != "seed":
            values = {"hunches": "--values FILE", "same_values": "--values same"}
            parts.append(values.get(name, f"--{name} {shlex.quote(str(value))}"))
    return " ".join(parts + ["--resume"] * bool(run.resumed_from))


def _repeating(bench: Workbench, run: Run) -> Section:
    history, chain = {each.id: each for each in runs.history(bench.file)}, [run]
    while (earlier := history.get(chain[0].resumed_from or 0)) and earlier.id < chain[0].id:
        chain.insert(0, earlier)
    steps: list[list[Cell]] = []
    before: list[Decision] = []
    for each in chain:
        obeyed = runs.decisions(bench.file, each.id)
        change = [f"clear {one}" for one in before if one not in obeyed]
        change += [str(one) for one in obeyed if one not in before and one.kind is not Kind.HUNCH]
        hunches = sum(one.kind is Kind.HUNCH and one not in before for one in obeyed)
        change += [counted(hunches, "hunch", "hunches")] if hunches else []
        steps.append(
            [str(each.id), "; ".join(change) or "none", _command(each), f"{each.objective or 0:,.1f}"]
        )
        before = list(obeyed)
    inputs: list[list[Cell]] = [
        [f"{part} words" if part in SIDES else part, fingerprint, _options(bench, part)]
        for part, fingerprint in dict(run.versions).items()
    ]
    said = [
        "Import the same files with the same version of the program, make the decisions, and run the "
        "commands in order. The same seed gives the same result, unless a run was stopped or had a "
        "limit in seconds. A fingerprint tells whether two projects hold the same words."
    ]
    said += [f"Run {chain[0].resumed_from}, which came first, has been deleted."] * bool(
        chain[0].resumed_from
    )
    if run.settings.hunches:
        said.append(f"FILE has these signs and values: {_by_sign(run.settings.hunches)}.")
    tables = [
        Table(["Input", "Fingerprint", "Options"], inputs, "llw"),
        Table(["Run", "New decisions", "Command", "Objective"], steps, "rwwr"),
    ]
    return Section("To repeat this result", said, tables)


def _options(bench: Workbench, part: str) -> str:
    side = next((side for side in SIDES if side == part), None)
    given, usual = asdict(importing.splitting(bench, side)) if side else {}, asdict(Splitting())
    changed = {name.replace("_", " "): value for name, value in given.items() if value != usual[name]}
    shown = (f"{n}: {' '.join(map(str, v)) if isinstance(v, tuple) else v}" for n, v in changed.items())
    return "; ".join(shown) or "the defaults"
