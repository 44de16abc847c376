"""How long each of the workbench's waits goes without a report, which is also the most that a stop takes.

python -m tests.benchmarks.waits [WORDS]

The project has a made-up result of full size. The baseline is a second, the longest silence allowed.
"""

import gc
import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from decipher_tui.workbench import projects
from decipher_tui.workbench.formats import exporting
from decipher_tui.workbench.runs import advice, evaluation, history, review
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.importing import Import
from solver.progress import monitoring
from store.formats.source import Source
from store.words.splitting import Splitting
from tests.benchmarks.app import made_up_result
from tests.projects import save_run
from tests.solver.planted import plant


def measure(name, work):
    reports = [(time.perf_counter(), "the start")]
    with monitoring(lambda progress: reports.append((time.perf_counter(), progress.phase))):
        work()
    reports.append((time.perf_counter(), ""))
    silence, phase = max((end - start, phase) for (start, phase), (end, _) in pairwise(reports))
    print(f"| {name} | {reports[-1][0] - reports[0][0]:.1f} | {silence:.2f} | {phase} |", flush=True)


def measure_all(folder, size):
    planted, path = plant(size), folder / "large.decipher"
    lost, known, gold = (folder / name for name in ("lost.txt", "known.txt", "gold.tsv"))
    for file, lines in (
        (lost, planted.problem.lost.by_text),
        (known, planted.problem.known.by_text),
        (gold, map("\t".join, planted.gold)),
    ):
        file.write_text("\n".join(lines), "utf-8")
    result, workbook = made_up_result(planted), folder / "all.xlsx"
    both = [Source(workbook, side, "Words") for side in ("lost", "known")]

    def export(kind):
        return lambda bench: exporting.export(
            bench, kind, folder / f"all{exporting.KINDS[kind]}", overwrite=True
        )

    jobs = {
        "saving a result": lambda bench: save_run(bench, result),
        "saving another": lambda bench: save_run(bench, result),
        "loading for a solve": lambda bench: bench.problem(),
        "loading for the app": lambda bench: review.update(bench, review.overview(bench)),
        "`next`": advice.check_next,
        "`evaluate`": evaluation.evaluate,
        "`runs --compare`": lambda bench: history.compare(bench, 1, 2),
        **{f"`export {kind}`": export(kind) for kind in exporting.KINDS},
        "`read`": lambda bench: (reading.lines(bench, Source(lost)), reading.Reader.of(bench)),
        "`duplicate`": lambda _: projects.duplicate(path, "copy"),
        "`runs --delete`": lambda bench: history.delete_run(bench, 1),
        "`add`": lambda bench: importing.update(bench, Import(Source(lost))),
        "`split`": lambda bench: importing.update(bench, Import(lost_splitting=Splitting(min_length=5))),
        "`new` from the workbook": lambda _: importing.create(folder / "other.decipher", Import(*both)),
    }
    print("| Wait | Seconds | Longest silence | After |\n|---|---|---|---|")
    measure("`new`", lambda: importing.create(path, Import(Source(lost), Source(known), gold=gold)))
    for name, work in jobs.items():
        with projects.open_project(path) as bench:
            measure(name, lambda work=work: work(bench))


def main(size="200000"):
    gc.disable()  # The planted lists and the made-up result would make every collection slow.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECIPHER_HOME"] = folder
        measure_all(Path(folder), int(size))


if __name__ == "__main__":
    main(*sys.argv[1:])
