"""Commands for corpora, weights and rankings."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decipher_tui.cli.terminal import PATH, in_project, say, say_tsv, table, warn, warn_if_stale, working
from decipher_tui.cli.word_options import SPLITTING_OPTIONS, chosen, sided
from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.evidence import corpora, ranking
from solver import DecipherError
from solver.evidence.names import CONDITIONS, RESCORINGS, SCORES, Rescoring, ScoreName
from solver.lexicon import SIDES
from solver.progress import tracked
from store.formats.delimited import as_tsv
from store.formats.tables import Cell, Sheet
from store.words.splitting import Splitting

if TYPE_CHECKING:
    from solver.evidence.ranking import Explanation, Ranked

_NEW_LISTS = [option for option in SPLITTING_OPTIONS if option.flag in ("signs", "fold-case", "min-length")]
_of_run = click.option("--run", type=int, metavar="N", help="That run, in place of the current one.")


def _is_free(path: Path) -> bool:
    """From Python 3.14, `exists` hides every fault, such as a name that is too long."""
    try:
        path.stat()
    except FileNotFoundError:
        return True
    return False


@click.command()
@click.argument("project", type=PATH)
@click.option("--lost", type=PATH, metavar="FILE", help="The lost side's corpus.")
@click.option("--known", type=PATH, metavar="FILE", help="The known side's corpus.")
@click.option("--lost-language", metavar="CODE", help="Lemmatise the lost corpus, as in en.")
@click.option("--known-language", metavar="CODE", help="Lemmatise the known corpus, as in fr.")
@click.option("--dictionary", type=PATH, metavar="FILE", help="Translations, to add to the context's seed.")
@click.option(
    "--top", type=click.IntRange(1), metavar="N", help="Add each corpus's N commonest words to its list."
)
@sided(_NEW_LISTS, prefixes=("",))
@click.option("--remove", is_flag=True, help="Remove the corpora and the dictionary.")
def corpus(project: Path, dictionary: Path | None, top: int | None, remove: bool, **given: Any) -> None:
    """Add a corpus for each side, as evidence of how words are used.

    A corpus is JSON Lines or CSV with `text` and `date`, a text file, or a folder of text files. With
    --top, PROJECT may be new, and --signs, --fold-case and --min-length then say how its words split.
    """
    paths = {side: given[side] for side in SIDES if given[side]}
    languages = {side: given[f"{side}_language"] for side in SIDES if given[f"{side}_language"]}
    plan, splitting = (
        corpora.CorpusImport(paths, languages, dictionary, top or 0),
        chosen(_NEW_LISTS, "lost", given),
    )
    if remove and (paths or dictionary):
        raise click.UsageError("Give --remove alone.")
    with working("Reading"):
        if _is_free(project):
            lines = corpora.create(project, plan, Splitting(**splitting))
        elif splitting:
            raise DecipherError(
                "The project's words already split in its own way. `decipher split` changes it."
            )
        else:
            with projects.open_project(project) as bench:
                if remove:
                    corpora.remove(bench)
                lines = corpora.update(bench, plan)
    for line in lines:
        say(line)
    with projects.open_project(project) as bench:
        warn_if_stale(bench)


@click.command()
@in_project
@click.option("--rescore", type=click.Choice(RESCORINGS), default="combined", show_default=True)
@click.option("--explain", is_flag=True, help="Add what each score contributed, and the pair's ranks.")
@_of_run
def rank(bench: Workbench, rescore: Rescoring, explain: bool, run: int | None) -> None:
    """Print each lost entry's ten best pairs, all in one order."""
    with working("Ranking"):
        ranked = ranking.of_run(bench, run)
        weighed, pairs = ranking.listing(ranked, rescore)
        header, rows = ["lost", "known", "score", "rank"], tracked(pairs, "writing the pairs")
        if explain:
            header += [*weighed.shares, "reverse_rank", "forward_rank"]
            sheet = Sheet("rank", header, _explained(rows, ranking.explanation(ranked, rescore)))
        else:
            sheet = Sheet("rank", header, rows)
        text = as_tsv(sheet)
    say_tsv(text)
    for reason, names in weighed.missing.items():
        warn(f"Left out: {', '.join(names)} ({reason}).")
    warn_if_stale(bench, bench.solved_run(run))


def _explained(pairs: "Iterable[Ranked]", explanation: "Explanation") -> Iterator[list[Cell]]:
    for pair in pairs:
        terms, *ranks = explanation[pair.lost, pair.known]
        yield [*pair, *(f"{term:.4f}" for term in terms.values()), *ranks]


def _changes(_context: click.Context, _argument: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    changes: dict[str, float | None] = {}
    for name, _, weight in (change.partition("=") for change in given):
        if name not in SCORES:
            raise click.BadParameter(f"“{name}” is not one of {', '.join(SCORES)}.")
        try:
            changes[name] = None if weight == "learned" else float(weight)
        except ValueError:
            raise click.BadParameter(f"write it as {name}=0.3 or {name}=learned.") from None
    return changes


@click.command()
@in_project
@click.argument("changes", metavar="[SCORE=WEIGHT]...", nargs=-1, callback=_changes)
@click.option("--reset", is_flag=True, help="Let all the weights be learned again.")
def weights(bench: Workbench, changes: dict[ScoreName, float | None], reset: bool) -> None:
    """Show the weights of the scores, or set some.

    A weight is a share from 0 to 1, or `learned`. The learned weights divide what the set ones leave.
    """
    if changes or reset:
        ranking.set_weights(bench, dict.fromkeys(SCORES if reset else ()) | changes)
        if not bench.current_run():
            return say("Saved. The other weights are learned from a run.")
    with working("Weighing"):
        ranked = ranking.of_run(bench)
        found = ranking.weights(ranked)
    rows = [("score", "weight", "")]
    for name in SCORES:
        if name in found.shares:
            origin = f"set (learned: {found.learned[name]:.2f})" if name in found.chosen else "learned"
            rows.append((name, f"{found.shares[name]:.2f}", origin))
        else:
            rows.append((name, "", f"left out: {found.left_out[name]}"))
    table(rows)
    if not found.seeded:
        warn("There are no confident or confirmed pairs to learn from, so the weights are equal.")
    warn_if_stale(bench)


@click.command()
@in_project
@click.option("--json", "as_json", is_flag=True, help="Print one object, with the curves' points.")
@_of_run
def curves(bench: Workbench, as_json: bool, run: int | None) -> None:
    """Measure every rescoring against the gold.

    The small condition ranks only the gold's words, and the large one all words. Covered is large,
    but judges only the lost entries that have gold.
    """
    with working("Measuring"):
        ranked = ranking.of_run(bench, run)
        found = {condition: ranking.curves(bench, ranked, condition) for condition in CONDITIONS}
    if as_json:
        say(
            json.dumps(
                {key: {name: asdict(curve) for name, curve in one.items()} for key, one in found.items()}
            )
        )
    else:
        rows = [["", *(cell for condition in found for cell in (condition, ""))]]
        rows.append(["rescoring", *("Max F1", "IAP") * len(found)])
        for name in RESCORINGS:
            shares = (
                share for one in found.values() for share in (one[name].max_f1, one[name].average_precision)
            )
            rows.append([name, *(f"{100 * share:.1f}" for share in shares)])
        table(rows)
    warn_if_stale(bench, bench.solved_run(run))


COMMANDS = [corpus, rank, weights, curves]
