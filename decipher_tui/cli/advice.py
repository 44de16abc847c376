"""What to check next."""

import click

from decipher_tui.cli.terminal import in_project, say, table, warn_if_stale, working
from decipher_tui.workbench import Workbench, caveats, review
from decipher_tui.workbench.advice import check_next


@click.command("next")
@in_project
@click.option("--count", type=click.IntRange(1), default=5, show_default=True, help="How many to list.")
def next_(bench: Workbench, count: int) -> None:
    """List the signs and pairs whose answers would settle the most."""
    bench.solved_run()
    with working("Advising"):
        questions = check_next(bench, count)
    if questions:
        table((f"{each.kind} {each.subject} {each.target}?", each.reason) for each in questions)
    else:
        say(caveats.unfinished(review.glance(bench)) or "Nothing is left in doubt.")
    warn_if_stale(bench)


COMMANDS = [next_]
