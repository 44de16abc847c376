from pathlib import Path

from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.advice import check_next
from tests.app.driving import piloted, using
from tests.projects import make_project, output


async def answer(user, key, text):
    await user.press(key)
    await user.type(text)
    await user.press("enter")


@piloted
async def test_deciding_on_signs(tablets):
    async with using(tablets) as user:
        assert user.tab.selection == Selection("𐀒", "po")
        await user.press("l", "j", "L")
        assert user.decisions == ["pin 𐀒 ko", "lock 𐀒"] and "■ locked" in user.sees
        await user.press("b")
        assert user.decisions == ["ban 𐀒 ko"]
        await user.press("d", "h", "i")
        assert user.decisions == ["ignore 𐀒"] and "– ignored" in user.sees
        await user.press("d")
        await answer(user, "m", "pa")
        await answer(user, "N", "[ox]")
        await answer(user, "a", "see KN 2")
        assert user.decisions == ["merge 𐀒 𐀞", "name 𐀒 [ox]", "note 𐀒"]
        await user.press("6")
        assert "see KN 2" in user.sees and "[ox]" in user.sees
        await user.press("G", "d", "enter")
        assert len(user.decisions) == 2 and user.tab.selection.sign == "𐀒"


@piloted
async def test_any_value_can_be_entered_without_typing_its_letters(tablets):
    async with using(tablets) as user:
        await user.press("e")
        await user.type("zzzz")
        await user.press("enter")
        assert user.decisions == [] and "letters of the known list" in user.sees
        await user.type("zz")
        await user.press("enter")
        assert user.decisions == [] and "The known list has no z" in user.sees
        await user.press("n", "e")
        await user.type("t")
        await user.press("tab", "down", "down", "enter")
        assert len(user.decisions) == 1 and user.decisions[0][:-1] == "pin 𐀒 t"


@piloted
async def test_deciding_on_words_and_filtering_them(tablets):
    async with using(tablets) as user:
        await user.press("2")
        # Paired, unmatched, doubtful, decided, changed, wrong.
        for words in (["𐀞𐀵", "𐀵𐀒"], ["𐀀𐀒"], ["𐀵𐀒"], [], [], ["𐀵𐀒"]):
            await user.press("f")
            assert user.tab.words.rows == words
        await user.press("l", "j", "c")
        assert user.decisions == ["confirm 𐀵𐀒 toko"] and "No word is wrong" in user.sees
        await user.press("f", "h", "g", "x")
        assert user.decisions[1] == "reject 𐀞𐀵 pato" and "✗ rejected" in user.sees
        await answer(user, "e", "place")
        assert user.decisions[2] == "confirm 𐀞𐀵 topo" and user.tab.selection.known == "topo"


@piloted
async def test_counts_lead_to_words_and_words_to_signs_and_back(tablets):
    async with using(tablets) as user:
        await user.press("enter")
        assert user.tab.words.rows == ["𐀵𐀒", "𐀀𐀒"]
        await user.press("enter", "enter")
        assert (user.tab.TITLE, user.tab.selection) == ("Signs", Selection("𐀵", "to"))
        assert [pair.known for pair in user.tab.pairs.rows] == ["pato", "topo"]
        await user.press("escape")
        assert user.tab.TITLE == "Words"


@piloted
async def test_keys_typed_ahead_take_effect_in_order(tablets):
    async with using(tablets) as user:
        await user.hammer("2", "down", "c", "a", *"pix", "enter")
        assert user.decisions == ["confirm 𐀵𐀒 topo", "note 𐀵𐀒"]
        assert user.project.session.review.decisions.note("lost", "𐀵𐀒") == "pix"
        await user.hammer("1", "/", *"pa")
        assert user.tab.signs.rows == ["𐀞"] and len(user.decisions) == 2


@piloted
async def test_the_grids(tablets):
    async with using(tablets) as user:
        await user.press("3")
        assert [line.strip("│▌ ").split() for line in user.lines[3:7]] == [
            ["a", "o"],
            ["–", "𐀀", "a?", "·"],
            ["p", "𐀞", "pa", "𐀒", "po?"],
            ["t", "·", "𐀵", "to"],
        ]
        await user.press("G", "l")
        assert "2 pairs behind 𐀵 → to" in user.sees
        await user.press("p", "v")
        assert user.decisions == ["pin 𐀵 to"] and "Signs by values" in user.sees
        counts = {value: len(square.pairs) for value, square in user.tab.grid.rows["𐀵", 0].items()}
        assert counts == {"to": 2}


def test_the_command_line_prints_the_same_grids(tablets):
    syllables = output("grid", tablets).splitlines()
    assert [line.split() for line in syllables] == [
        ["a", "o"],
        ["–", "𐀀?", "·"],
        ["p", "𐀞", "𐀒?"],
        ["t", "·", "𐀵"],
    ]
    assert "𐀵 · · · 2" in [
        " ".join(line.split()) for line in output("grid", tablets, "--letters").splitlines()
    ]


@piloted
async def test_the_text_follows_decisions_and_finds_attestations(tablets):
    async with using(tablets) as user:
        await user.press("4")
        assert "floor" in user.sees and "a-po" in user.sees and "topo?" in user.sees
        await user.press("1", "l", "j", "L", "2", "w")
        assert "2 tokens of 𐀞𐀵" in user.sees
        await user.press("down", "enter")
        assert (user.tab.lines.current.reference, user.tab.selection.lost) == ("PY 3", "𐀞𐀵")
        assert "a-ko" in user.sees

        Path("long.txt").write_text("𐀵𐀞 " * 40 + "𐀞𐀵")
        await user.press("t")
        await user.pick("long.txt")
        await user.press("G", *"l" * 12)
        assert len(user.tab.lines.rows) > 1 and "to-pa" in user.sees
        assert user.tab.selection.lost == "𐀞𐀵"


@piloted
async def test_signs_by_number_and_by_name(tablets):
    async with using(tablets) as user:
        await answer(user, "N", "ox")
        await user.press("2", "#")
        assert "04-02" in user.sees and "𐀵" not in user.sees
        await user.press("#")
        assert "04-ox" in user.sees


@piloted
async def test_check_this_next_goes_there_and_says_why(tablets):
    async with using(tablets, size=(200, 30)) as user:
        for advice in check_next(user.project.session.bench)[:2]:
            await user.press("n")
            assert [part for part in user.tab.selection if part] == [advice.subject, advice.target]
            assert advice.reason[:60] in user.sees


@piloted
async def test_every_empty_tab_says_what_to_do(tmp_path):
    async with using(make_project(tmp_path / "new.decipher")) as user:
        for number, advice in enumerate(
            ["Press r", "Press r", "Proposed grid", "Press t", "Press r", "Pin a value"], 1
        ):
            await user.press(str(number), "G", "enter", "escape", "l", "y", "v", "p", "c")
            assert advice in user.sees
        assert user.decisions == []
