"""Results that disappoint, and the slips that lead to them."""

from pathlib import Path

import pytest

from decipher_tui.workbench import projects
from solver import Candidate, Mapping, Solution
from solver.progress import current_monitor
from store.runs import State
from tests.app.driving import piloted, using
from tests.projects import invoke, output, random_words, save_run


def guess(path, confidence, state):
    mappings = [Mapping("𐀵", "to", 2, confidence, True), Mapping("𐀞", "pa", 1, confidence, True)]
    candidates = [Candidate("𐀞𐀵", "pato", 1, 9, confidence, False, "22")]
    with projects.open_project(path) as bench:
        save_run(bench, Solution(1, mappings, candidates, "syllabary"), state=state)


def write_syllabary():
    syllables = [consonant + vowel for consonant in "ptkmns" for vowel in "aeiou"]
    words = [[n % 30, n * 7 % 29, n * 11 % 23] for n in range(60)]
    rows = [("".join(syllables[n] for n in word), "".join(chr(0x30A2 + n) for n in word)) for word in words]
    Path("both.tsv").write_text("\n".join(map("\t".join, [("Latin", "Kana"), *rows])))


@piloted
async def test_a_run_stopped_before_its_decoys_shows_unrated_guesses(tablets):
    guess(tablets, 0, State.STOPPED)
    async with using(tablets) as user:
        assert "before it compared these guesses with chance" in user.sees and "r goes on" in user.sees
        user.tab.signs.go_to("𐀵")
        await user.until("1 guess behind")
        assert "unrated" in user.lines[4] and "0%" not in user.sees
        await user.press("2")
        assert "pato" in user.lines[4] and "≠" not in user.sees
        await user.press("c")
        assert user.decisions == ["confirm 𐀞𐀵 pato"]


@piloted
async def test_only_a_weak_result_is_explained(tablets):
    async with using(tablets) as user:
        assert "no sure sign" not in user.sees
        guess(tablets, 0.3, State.FINISHED)
        await user.until("No pairs and no sure sign: the fit is too close to chance.")
        await user.settle()
        assert "30%" in user.sees and "C shows why" in user.sees


def test_the_command_line_explains_a_weak_result():
    for name, words in (("a.txt", random_words(40)[:20]), ("b.txt", ["xy", "yyxyxxyx", "xxxxy", "y", "yx"])):
        Path(name).write_text("\n".join(words))
    output("new", "p.decipher", "--lost", "a.txt", "--known", "b.txt")
    assert "no sure sign" in invoke("solve", "p.decipher", "--restarts", 1).stderr


@piloted
async def test_swapped_lists_are_noticed_and_put_right():
    write_syllabary()
    async with using(size=(160, 40)) as user:
        await user.hammer("n", *"both.tsv")
        await user.until("The lists may be swapped")
        lost, known = user.app.screen.sides
        known.reverse.value = True
        await user.press("ctrl+r")
        assert (lost.source({}).column, known.source({}).column) == ("Kana", "Latin")
        assert lost.splitting().reverse and not known.splitting().reverse
        assert "Gold: 60 pairs" in user.sees and "swapped" not in user.sees


@piloted
async def test_a_swapped_project_says_to_start_anew():
    write_syllabary()
    columns = [row.split("\t") for row in Path("both.tsv").read_text().splitlines()[1:]]
    for name, words in zip(("a.txt", "b.txt"), zip(*columns, strict=True), strict=True):
        Path(name).write_text("\n".join(words))
    output("new", "p.decipher", "--lost", "a.txt", "--known", "b.txt")
    with projects.open_project(Path("p.decipher")) as bench:
        save_run(bench, Solution(-1, [], []))
    async with using(Path("p.decipher"), size=(160, 40)) as user:
        assert "No pairs. The lists may be swapped" in user.sees and "starts a new project" in user.sees


@piloted
async def test_typing_finds_a_language_and_choosing_it_twice_is_noticed():
    write_syllabary()
    async with using() as user:
        await user.press("n")
        await user.type("both.tsv")
        await user.until("Gold: 60 pairs")
        await user.press("tab", "enter", "k", "enter")
        await user.until("Both lists have the same words")


@piloted
async def test_tab_from_a_half_typed_path_ends_on_the_language_and_naming_reads_nothing(monkeypatch):
    Path("word-lists").mkdir()
    Path("word-lists/three-languages.cog").write_text("A\tB\tC\nab\tcd\tef\n")
    async with using() as user:
        await user.press("n")
        form = user.app.screen
        await user.type("word")
        await user.press("end", "right")
        await user.hammer(*"th", "tab")
        assert form.focused is form.sides[0].language and user.lines[2].count("languages.cog") == 2
        monkeypatch.setattr(form.reader, "start", lambda *_: pytest.fail("It read the files again."))
        await user.fill(form.project, "mine")


@piloted
async def test_a_key_that_does_not_apply_says_so(tablets):
    async with using(tablets) as user:
        await user.press("c")
        assert "c (confirm) does not apply here" in user.sees
        user.project.start("Check", lambda: current_monitor().stop.wait(), lambda _: None)
        await user.press("r")
        assert "r (run) must wait" in user.sees
        await user.press("s", "p")
        assert "does not apply" not in user.sees
