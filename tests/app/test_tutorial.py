from pathlib import Path

from decipher_tui.demos import DEMOS
from decipher_tui.workbench.demos import demo_project
from tests.app.driving import piloted, using


@piloted
async def test_the_tutorial_can_be_followed():
    async with using(demo_project(DEMOS["tablets"])) as user:
        await user.press("v")
        assert user.tab.rows.current.signs == ("58",)
        await user.press(*"vvv")
        assert "36 ~ 21" in user.sees and "32 ~ 36" in user.sees
        await user.press("3")
        assert {"36", "21", "32"} <= set(user.tab.proposal.rows["C1"])
        await user.press("F", *"40-15-*", "enter")
        assert user.tab.lines.current.reference == "V 1.1"

        await user.run()
        assert "syllabary" in user.lines[0] and "related" in user.lines[0]
        assert all(gloss in user.sees for gloss in ("steward", "master", "own", "greeting", "say"))
        await user.press("8")
        assert "s > ∅ / _#" in user.sees and "l > r" in user.sees

        await user.press("1", "/", *"56", "enter", "e", *"no", "enter", "L", "escape")
        assert user.decisions == ["pin 56 no", "lock 56"]
        await user.press("4", "down", "down", "right", "right")
        assert user.tab.selection.lost == "35-16-30"
        await user.press("e", *"pecora", "enter", *"flocks", "enter")
        assert "flocks" in user.sees and "Stale" in user.lines[0]

        await user.run()
        await user.press("E", "down", "down", "enter")
        assert "flocks" in Path("tablets-report.html").read_text("utf-8")
