"""The public benchmarks as shuffled problems with their gold. The data is kept beside the project."""

import itertools
import random
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from decipher_tui.demos import DEMOS
from solver import Entry, Lexicon, Problem
from solver.measures import measure

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
PRIVATE_USE = range(0xE000, 0xF8FF)
ROMANCE_COLUMNS = list(itertools.combinations(range(3), 2))


@dataclass(frozen=True)
class Task:
    name: str
    problem: Problem
    gold: list[tuple[str, str]]
    disguise: dict[str, str]  # Each lost sign of the data, with the sign that the solver sees.
    values: dict[str, set[str]] = field(default_factory=dict)  # The right ones of each sign of the data.

    @staticmethod
    def main_values(solution):
        written = (each for each in solution.alphabet if each.value != "∅")
        return {each.sign: each for each in sorted(written, key=lambda each: each.support)}

    def signs(self, solution):
        """Of the signs in the distinct words, the share whose main value is right."""
        main = {sign: each.value for sign, each in self.main_values(solution).items()}
        right = {self.disguise[sign]: values for sign, values in self.values.items() if sign in self.disguise}
        uses = Counter(
            sign for entry in self.problem.lost.entries for sign in entry.variants[0] if sign in right
        )
        return sum(count for sign, count in uses.items() if main.get(sign) in right[sign]) / uses.total()

    def measure(self, solution):
        return measure(solution, self.gold)

    def deciding(self, decisions):
        return replace(self.problem, decisions=tuple(decisions))


def lines(name):
    return unicodedata.normalize("NFC", (DATA / name).read_text("utf-8")).splitlines()


def task(name, lost, known, gold, seed=0, split=tuple):
    """Shuffles both lists and disguises the lost signs, so that nothing but the words gives the answer."""
    draw = random.Random(seed)

    def entries(words):
        distinct = list(dict.fromkeys(words))
        draw.shuffle(distinct)
        return [Entry(word, tuple(tuple(split(variant)) for variant in word.split("|"))) for word in distinct]

    plain = Lexicon(entries(lost))
    signs = sorted(plain.signs)
    disguise = dict(zip(signs, map(chr, draw.sample(PRIVATE_USE, len(signs))), strict=True))
    hidden = [
        entry._replace(variants=tuple(tuple(map(disguise.get, word)) for word in entry.variants))
        for entry in plain.entries
    ]
    return Task(name, Problem(Lexicon(hidden), Lexicon(entries(known))), [*map(tuple, gold)], disguise)


def cog(name, columns=(0, 1), *, by_row=False, rows=None, seed=0):
    """Each variant is a word of its own, unless `by_row`. `rows` takes a sample of that many rows."""
    header, *table = ([line.split("\t")[column] for column in columns] for line in lines(f"{name}.cog"))
    if rows:
        table = random.Random(seed).sample(table, rows)
    if not by_row:
        table = [pair for a, b in table for pair in itertools.product(a.split("|"), b.split("|"))]
    lost, known = ([row[side] for row in table if row[side] != "_"] for side in (0, 1))
    gold = [row for row in table if "_" not in row]
    return task(f"{Path(name).name} {'–'.join(header)}", lost, known, gold, seed)


def romance(name="romance", seed=0):
    return [cog(f"romance/{name}", columns, seed=seed) for columns in ROMANCE_COLUMNS]


def frequent(folder, other="es", seed=0):
    gold = [line.split("\t") for line in lines(f"{folder}/gold.en-{other}.tsv")[1:]]
    return task(folder, lines(f"{folder}/en.txt"), lines(f"{folder}/{other}.txt"), gold, seed)


def answers(name):
    path = f"texts/gold/{name}.tsv"
    rows = (line.split("\t") for line in lines(path)[1:]) if (DATA / path).exists() else ()
    return {key: set(values.split("|")) for key, values in rows}


def text(name, dictionary, tokens=None, seed=0, split=tuple):
    """A running text's words against a whole dictionary. `tokens` takes a sample of the lines."""
    rows = [line.split("\t")[1].split() for line in lines(f"texts/{name}.tsv")[1:]]
    random.Random(seed).shuffle(rows)
    running = [word for word in [word for row in rows for word in row][:tokens] if split(word)]
    words = {"\t".join(split(word)): word for word in running}
    counts = Counter("\t".join(split(word)) for word in running)
    cognates = answers(f"{name}.{dictionary}")
    gold = [(word, cognate) for word, plain in words.items() for cognate in cognates.get(plain, ())]
    rows = [line.split("\t") for line in lines(f"dictionaries/{dictionary}.tsv")[1:]]
    made = task(f"{name} against {dictionary}", words, ["a"], gold, seed, lambda word: word.split("\t"))
    known = Lexicon([Entry(word, (tuple(word),), frequency=int(*count)) for word, *count in rows])
    lost = Lexicon([entry._replace(frequency=counts[entry.text]) for entry in made.problem.lost.entries])
    return replace(made, problem=Problem(lost, known), values=answers(f"{name}.signs"))


# Gothic respelt in invented scripts, on which no constant was chosen.
_VOWEL = "[aeiou]"
INVENTED = {
    "abjad": lambda word: [word[0], *re.sub(_VOWEL, "", word[1:])],
    "syllabary": lambda word: re.findall(f"[^aeiou]?{_VOWEL}|.", word),
}


def invented(script, dictionary, seed=0):
    made = text("gothic", dictionary, seed=seed, split=INVENTED[script])
    # The gold has consonants only, so a syllable is right with any vowel.
    vowels = [
        letter for letter in made.problem.known.signs if unicodedata.normalize("NFD", letter)[0] in "aeiouyæ"
    ]
    values = {
        sign: {value + vowel for value in made.values[sign[0]] for vowel in (vowels if sign[1:] else [""])}
        for sign in made.disguise
        if sign[0] in made.values
    }
    return replace(made, name=f"gothic in an invented {script} against {dictionary}", values=values)


def languages(family, seed=0):
    """Two languages of a word list, drawn by the seed, with its cognate sets as gold."""
    header, *table = (line.split("\t") for line in lines(f"wordlists/{family}.tsv"))
    words = {}
    for row in (dict(zip(header, cells, strict=True)) for cells in table):
        if row["TOKENS"]:
            words.setdefault(row["DOCULECT"], []).append((row["TOKENS"], row["COGID"]))
    names = random.Random(seed).sample(sorted(words), 2)
    lost, known = (words[name] for name in names)
    gold = [(word, cognate) for word, ours in lost for cognate, theirs in known if ours == theirs]
    texts = ([word for word, _ in side] for side in (lost, known))
    return task("–".join(names), *texts, gold, seed, str.split)


def demo(name, rows=None, seed=0):
    """The whole of a demo, or a sample of its gold pairs."""
    files = DEMOS[name].lost, DEMOS[name].known, DEMOS[name].gold
    lost, known, gold = (
        [line.split("\t") for line in path.read_text("utf-8").splitlines()][path.suffix == ".tsv" :]
        for path in files
    )
    if rows:
        lost = gold = random.Random(seed).sample(gold, rows)
        known = [pair[1:] for pair in gold]
    return task(name, [row[0] for row in lost], [row[0] for row in known], gold, seed)


def ugaritic_alphabet(ugaritic):
    """The model-labelled gold mappings, in that task's disguise."""
    rows = (line.split("\t") for line in lines("ancient/ugaritic-alphabet.tsv")[1:])
    return [(ugaritic.disguise.get(sign, sign), letter) for sign, letter, *_ in rows]
