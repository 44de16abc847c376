from tests.app.driving import piloted, using
from tests.projects import make_inflected


@piloted
async def test_a_sound_is_corrected_in_the_list_and_undone(tmp_path):
    async with using(make_inflected(tmp_path / "p.decipher")) as user:
        await user.press("P")
        await user.type("υ")
        await user.press("enter")
        await user.type("o")
        await user.press("enter")
        await user.until("yours (proposed: y)")
        assert user.decisions == ["sound υ o"] and user.app.screen.table.current.letter == "υ"
        await user.press("escape")
        assert "Stale: 1 decision" in user.sees
        await user.press("6", "enter", "u")
        assert user.decisions == []
