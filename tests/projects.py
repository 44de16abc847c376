"""Small real projects, and ways to run commands on them."""

import random
import subprocess
import sys

from click.testing import CliRunner

from decipher_tui.cli import cli
from decipher_tui.workbench import projects
from solver import Candidate, Context, Entry, Lexicon, Mapping, Settings, Solution
from solver.verdict import Check
from store import results, runs, texts, versions, words
from store.gold import add_gold
from store.texts.edition import Edition
from store.words.splitter import Splitter
from store.words.splitting import Splitting

LATIN, GREEK = "abdeiklmnoprstu", "αβδεικλμνοπρστυ"
CIPHER = str.maketrans(LATIN, GREEK)
CONTEXTS = (Context("ri", "τρι", "#", "π", 2.0), Context("", "ς", "υ", "#", 0.5))
EDITION = """\
reference\ttext\tsite\tscribe
KN 1\tko-[no]-ṣọ ko-no-si-jo VIR 3\tKnossos\t103
KN 2\tko-no-si-jo ko-no-si-ja\tKnossos\t103
KN 3\ta-mi-ni-si-jo a-mi-ni-si-ja tu-ri-si-jo\tKnossos\t117
KN 4\ttu-ri-si-ja ko-no-so\tKnossos\t117
PY 5\tpu-ro pu-ri-jo\tPylos\t1
"""
QUICK = Settings("matcher", restarts=2, threads=1)
RELATED = Check((9.0,), (-0.5, 0.5))
CHANCE = Check((0.25,), (-0.5, 0.5), planted=8.0, planted_share=0.2)


def make_project(path, lost=("abc", "cab", "ba|bb", "d"), known=("xyz", "zxy", "yx"), gold=()):
    with projects.creating(path) as bench:
        for side, listed in (("lost", lost), ("known", known)):
            words.save_lexicon(bench.file, side, Lexicon.of(listed))
        add_gold(bench.file, gold)
    return path


def random_words(count, seed=0):
    rng, found = random.Random(seed), {}
    while len(found) < count:
        found["".join(rng.choices(LATIN, range(len(LATIN), 0, -1), k=rng.randint(3, 9)))] = None
    return list(found)


def make_cipher(path, size=80):
    """Random words against the same words in Greek letters, which either method solves at once."""
    known = random_words(size)
    gold = sorted((word.translate(CIPHER), word) for word in known)
    return make_project(path, [lost for lost, _ in gold], known, gold)


def save_text(bench, lines):
    """A text for a lost list that is already there."""
    splitter = Splitter(words.heading(bench.file, "lost").splitting)
    edition = Edition([texts.Line(*line) for line in lines], splitter)
    texts.save_lines(bench.file, edition.lines(bench.lexicon("lost")))


def make_inflected(path):
    """A text in which two forms share a lemma, with a result that the test chose."""
    forms = ["ti-ri-po-de", "o-ti-ri-po", "po-de"]
    lost = Lexicon([Entry(form, (tuple(form.split("-")),)) for form in forms])
    values = {"ti": "∅", "ri": "τρι", "po": "πο", "de": "δε"}
    found = zip(forms, ["τριπους", "τριπους", "ποδε"], ["032>..", "<032..", "22"], strict=True)
    pairs = [Candidate(form, lemma, 1, 5, 0.9, True, steps) for form, lemma, steps in found]
    mappings = [Mapping(sign, value, 2, 0.9, True) for sign, value in values.items()]
    with projects.creating(path) as bench:
        words.save_lexicon(bench.file, "lost", lost, Splitting(signs="hyphens"))
        words.save_lexicon(bench.file, "known", Lexicon.of(["τριπους", "ποδε"]))
        save_text(bench, [("KN 1", " ".join(forms))])
        save_run(bench, Solution(1, mappings, pairs, "syllabary", contexts=CONTEXTS))
    return path


def make_rated(path, method="soft", check=RELATED):
    """Words A to H, ever less sure. `soft` accepts four if they are related, and `matcher` six."""
    confidences = dict(zip("ABCDEFGH", (0.99, 0.95, 0.7, 0.6, 0.4, 0.3, 0.1, 0), strict=True))
    accepted = "ABCDEF" if method == "matcher" else "ABCD" * check.related
    found = [Candidate(a, a.lower(), 1, 1, sure, a in accepted, "1") for a, sure in confidences.items()]
    with projects.open_project(make_project(path, "ABCDEFGH", "abcdefgh")) as bench:
        save_run(bench, Solution(1, [], found, check=check), Settings(method))
    return path


def save_run(bench, solution, settings=QUICK, state=runs.State.FINISHED):
    """A run with a result that the test chose."""
    run = runs.begin(bench.file, settings, bench.decisions().binding, versions.load(bench.file))
    results.save(bench.file, run, solution, bench.problem())
    runs.end(bench.file, run, state)
    results.make_current(bench.file, run)
    results.pack(bench.file)
    return run


def invoke(*arguments, typed=None):
    return CliRunner().invoke(cli, [str(word) for word in arguments], input=typed, catch_exceptions=False)


def output(*arguments):
    """What a command prints when it succeeds."""
    result = invoke(*arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def refusal(*arguments):
    """The one line that a command prints when it refuses."""
    result = invoke(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1), result.output
    return result.stderr


def spawn(*arguments, **options):
    """A command in a process of its own."""
    command = [sys.executable, "-m", "decipher_tui", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **options
    )


def decisions(project):
    _, _, listed = output("status", project).partition("Decisions\n")
    return [" ".join(line.split()) for line in listed.splitlines()]
