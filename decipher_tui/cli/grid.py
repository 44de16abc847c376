"""The alphabet in two dimensions."""

import click

from decipher_tui.cli.terminal import in_project, table, warn_if_stale, working
from decipher_tui.workbench import Workbench, grids, review


@click.command()
@in_project
@click.option("--letters", is_flag=True, help="Count signs against letters, even for a syllabary.")
def grid(bench: Workbench, letters: bool) -> None:
    """Print the syllable grid, or the counts of signs against letters."""
    bench.solved_run()
    with working("Counting"):
        whole = review.update(bench, review.glance(bench))
    syllabic = whole.found.solution.script == "syllabary" and not letters
    columns, rows = grids.syllables(whole) if syllabic else grids.heat_map(whole)
    lines = [["", *(column or "–" for column in columns)]]
    for (heading, depth), squares in rows.items():
        shown = {column: each.sign if syllabic else str(len(each.pairs)) for column, each in squares.items()}
        lines.append(["" if depth else heading or "–", *(shown.get(column, "·") for column in columns)])
    table(lines)
    warn_if_stale(bench)


COMMANDS = [grid]
