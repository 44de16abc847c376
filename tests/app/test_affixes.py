from tests.app.driving import piloted, using
from tests.projects import make_inflected


@piloted
async def test_affixes_stand_apart_and_a_sign_is_pinned_silent(tmp_path):
    async with using(make_inflected(tmp_path / "p.decipher")) as user:
        assert user.tab.signs.go_to("ti")
        await user.until("2 pairs behind ti → ∅")
        assert "ti ri  po +de" in user.sees and "∅  τρι πο (υς)" in user.sees and "o+ ti ri" in user.sees
        user.tab.signs.go_to("o")
        await user.press("e")
        await user.type("silent")
        await user.press("enter")
        assert user.decisions == ["pin o ∅"]
        await user.press("4")
        await user.until("τριπο(υς) +δε  ∅+ τριπο(υς)")
