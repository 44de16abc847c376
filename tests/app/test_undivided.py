from tests.app.driving import piloted, using
from tests.undivided import make_undivided


@piloted
async def test_one_key_joins_or_cuts_at_the_caret_and_undo_takes_it_back(tmp_path):
    async with using(make_undivided(tmp_path, known=())) as user:
        await user.press("4")
        first, second = (token.text for token in user.tab.lines.current.tokens[:2])
        assert f"{first} ¦ {second}" in user.sees and f"boundary {user.tab.gap.confidence:.0%}" in user.sees
        await user.press("space")
        await user.until("joined by you")
        assert user.tab.selection.lost == first + second
        await user.press("<", "space")
        await user.until("cut by you")
        assert f"{first[:-1]} | {first[-1]}{second}" in user.sees
        assert [each.split()[0] for each in user.decisions] == ["join", "cut"]
        await user.press("u", "u")
        await user.until(f"{first} ¦ {second}")
        assert user.decisions == []


@piloted
async def test_a_divided_text_has_no_caret(alone):
    async with using(alone) as user:
        await user.press("4", "space")
        assert user.decisions == [] and "cut/join" not in user.sees and "boundary" not in user.sees
