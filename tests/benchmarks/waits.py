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

from decipher_tui.workbench import advice, evaluation, exporting, history, importing, projects, review, text
from decipher_tui.workbench.importing import Import
from store.reading import Source, Splitting
from store.waiting import attending
from tests.benchmarks.app import made_up_result
from tests.projects import save_run
from tests.solver.planted import plant


def measure(name, work):
    reports = [(time.perf_counter(), "the start")]
    with attending(lambda progress: reports.append((time.perf_counter(), progress.phase))):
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

    waits = {
        "saving a result": lambda bench: save_run(bench, result),
        "saving another": lambda bench: save_run(bench, result),
        "loading for a solve": lambda bench: bench.problem(),
        "loading for the app": lambda bench: review.update(bench, review.glance(bench)),
        "`next`": advice.check_next,
        "`evaluate`": evaluation.evaluate,
        "`runs --compare`": lambda bench: history.compare(bench, 1, 2),
        **{f"`export {kind}`": export(kind) for kind in exporting.KINDS},
        "`read`": lambda bench: (text.lines(bench, Source(lost)), text.Reader.of(bench)),
        "`duplicate`": lambda _: projects.duplicate(path, "copy"),
        "`runs --delete`": lambda bench: history.delete_run(bench, 1),
        "`add`": lambda bench: importing.update(bench, Import(Source(lost))),
        "`split`": lambda bench: importing.update(bench, Import(lost_splitting=Splitting(min_length=5))),
        "`new` from the workbook": lambda _: importing.create(folder / "other.decipher", Import(*both)),
    }
    print("| Wait | Seconds | Longest silence | After |\n|---|---|---|---|")
    measure("`new`", lambda: importing.create(path, Import(Source(lost), Source(known), gold=gold)))
    for name, work in waits.items():
        with projects.open_project(path) as bench:
            measure(name, lambda work=work: work(bench))


def main(size="200000"):
    gc.disable()  # The planted lists and the made-up result would make every collection slow.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DECIPHER_HOME"] = folder
        measure_all(Path(folder), int(size))


if __name__ == "__main__":
    main(*sys.argv[1:])
