"""Testing someone's table of values against the project's lists. It needs no run, and saves nothing."""

from collections.abc import Iterator
from pathlib import Path

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.cluster import LOCAL, Machines
from decipher_tui.workbench.wording import counted
from decipher_tui.workbench.words.lookup import Lookup
from decipher_tui.workbench.words.sign_names import SignNames
from solver import Check, Claim
from store import chance
from store.formats.mappings import read_mappings

_MOST_NAMED = 10


def read(bench: Workbench, path: Path) -> Claim:
    """Signs go by any of their names. A cell may have several values, with `|` between them."""
    rows = read_mappings(path)
    with bench.file.reading():
        problem, lookup = bench.problem(), Lookup(bench)
        names = SignNames(bench.signs("lost"), bench.decisions())
    return Claim.of(
        problem,
        (
            (names.sign(sign), lookup.value(value))
            for sign, cell in rows
            for value in [part for part in cell.split("|") if part.strip()] or [cell]
        ),
    )


def check(bench: Workbench, claim: Claim, machines: Machines = LOCAL) -> Check:
    tried = chance.origin(bench.file).tried
    return machines.do(lambda workers: claim.check(tried, workers))


def remarks(claim: Claim) -> Iterator[str]:
    """What was made of the table."""
    signs = counted(len({sign for sign, _ in claim.values}), "sign")
    heard = f", {claim.by_sound:,} of them spelt by sound" if claim.by_sound else ""
    yield f"The claim gives {signs} {counted(len(claim.values), 'value')}{heard}."
    if claim.unusable:
        yield f"Left out: {counted(len(claim.unusable), 'row')}."
        yield from (f"  {row}" for row in claim.unusable[:_MOST_NAMED])
    if len(claim.unusable) > _MOST_NAMED:
        yield f"  and {len(claim.unusable) - _MOST_NAMED:,} more"
