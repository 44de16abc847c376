"""The command line. Each module holds the commands of one topic, and lists them in `COMMANDS`."""

import gc
import io
import os
import sys
from typing import Any, cast

import click

from decipher_tui.cli import chance, decisions, evidence, formats, projects, runs, script, texts, words
from decipher_tui.cli.terminal import INTERRUPTED, warn
from solver import DecipherError, Stopped

TOPICS = {
    "Projects": [*projects.COMMANDS],
    "Words and texts": [*words.COMMANDS, *texts.COMMANDS],
    "The script alone": [*script.COMMANDS],
    "Runs": [*runs.COMMANDS],
    "Decisions": [*decisions.COMMANDS],
    "Is it real?": [*chance.COMMANDS],
    "Evidence": [*evidence.COMMANDS],
    "Formats": [*formats.COMMANDS],
}


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Stopped, KeyboardInterrupt) as stop:
            warn(str(stop) or "Stopped.")
            ctx.exit(INTERRUPTED)
        except DecipherError as error:
            for line in f"Error: {error}".split("\n"):
                warn(line)
            ctx.exit(1)
        except BrokenPipeError:  # As after `| head`, which click passes over in silence.
            raise
        except OSError as error:
            warn(f"Error: Cannot use {error.filename or 'the output'}: {error.strerror}.")
            ctx.exit(1)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for topic, commands in TOPICS.items():
            with formatter.section(topic):
                formatter.write_dl([(f"{one.name:10}", one.get_short_help_str(66)) for one in commands])


@click.group(
    "decipher",
    cls=Commands,
    commands=[command for commands in TOPICS.values() for command in commands],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="decipher")
@click.pass_context
def cli(context: click.Context) -> None:
    """Decipher a script, and find cognates. With no command, open the app."""
    if context.invoked_subcommand is None:
        projects.launch()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A legacy code page has none of these scripts.
    # A full collection visits every word and candidate, and stops all threads meanwhile.
    gc.set_threshold(20_000, 20, 1_000)
    try:
        cli(windows_expand_args=False)  # `*` and `?` are signs and patterns of ours, not only of files.
    except SystemExit as ending:
        # All is saved, closed and flushed. Python would now spend up to a second on freeing words and
        # kernels, and wait for stopped work that is still compiling, or crash under it.
        os._exit(cast(int, ending.code))
