"""How a message names an option. The command line spells it as a flag, and the app as a field."""

import re
from collections.abc import Callable

_OPTION = re.compile(r"⦃(lost|known|):([a-z-]+):([^⦃⦄]*)⦄")


def option(name: str, value: str = "", side: str = "") -> str:
    """A `value` in capitals stands for whatever the person will choose."""
    return f"⦃{side}:{name}:{value}⦄"


def spell_options(message: str, spell: Callable[[str, str, str], str]) -> str:
    """`spell` takes an option's side, name and value."""
    return _OPTION.sub(lambda found: spell(*found.groups()), message) if "⦃" in message else message
