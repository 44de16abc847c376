import re
from pathlib import Path

import pytest

from decipher_tui.app.actions import ACTIONS, TABS, key_names, offers
from decipher_tui.app.projects import project_screen
from tests.app.driving import piloted, using

MANUAL = Path(__file__).parents[2] / "docs" / "app.md"


@pytest.mark.parametrize("scope", ACTIONS)
def test_every_action_is_in_the_manual(scope):
    rows = re.findall(r"^\|.*", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    for action in ACTIONS[scope]:
        keys = " ".join(f"`{key}`" for key in key_names(action)) or "palette"
        assert any(f"| {keys} | {action.help}" in row for row in rows), f"| {keys} | {action.help} |"


@piloted
async def test_every_action_has_its_method_and_a_key_of_its_own(tablets):
    seen = set()

    def check(screen):
        found = [offer for offer in offers(screen) if offer.action.name != "open"]
        keys = [key for offer in found for key in key_names(offer.action)]
        assert len(keys) == len(set(keys))
        for scope, action, node in found:
            assert hasattr(node, "action_" + action.name.partition("(")[0])
            seen.add(scope)

    assert tuple(tab.TITLE for tab in project_screen.TABS) == TABS
    async with using(tablets) as user:
        for key in [*map(str, range(len(TABS))), "V", "q", "q", "n"]:
            await user.press(key)
            check(user.app.screen)
    assert seen == ACTIONS.keys()


@piloted
async def test_the_key_bar_help_and_palette_follow_the_selection(tablets):
    async with using(tablets) as user:
        assert "p pin" in user.lines[-1] and "confirm" not in user.lines[-1] and "? help" in user.lines[-1]
        await user.pilot.click(offset=(user.lines[1].index("Words"), 1))
        await user.settle()
        await user.pilot.click(offset=(user.lines[-1].index("confirm"), 23))
        await user.settle()
        assert user.decisions == ["confirm 𐀞𐀵 pato"]
        await user.press("?")
        assert "Each lost word" in user.sees
        await user.press("escape", "ctrl+p")
        await user.until("Reject the pair")
        assert "Pin the mapping" not in user.sees


@piloted
async def test_the_theme_is_remembered():
    async with using() as user:
        await user.press("ctrl+t")
    async with using() as user:
        assert not user.app.current_theme.dark
