"""Phrases that the app and the command line share."""

from dataclasses import asdict

from solver import Settings

# Control characters become their pictures (␛), and the overrides of text direction become �.
_UNPRINTABLE = (
    {code: 0x2400 + code for code in range(0x20)}
    | {0x7F: 0x2421}
    | dict.fromkeys([*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0xD800, 0xE000)], 0xFFFD)
)


def printable(text: str) -> str:
    """One line that no terminal takes for a command."""
    return text.translate(_UNPRINTABLE)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentences(*phrases: str) -> str:
    """Those that are not empty, each with its capital and its full stop."""
    return " ".join(f"{phrase[0].upper()}{phrase[1:]}." for phrase in phrases if phrase)


def describe(settings: Settings) -> str:
    """The method, and whatever else is not at its default."""
    defaults = asdict(Settings(settings.method))
    parts: list[str] = [settings.method]
    for name, value in asdict(settings).items():
        if value == defaults[name]:
            continue
        if name == "hunches":
            parts.append(counted(len(value), "hunch", "hunches"))
        else:
            parts.append("same values" if name == "same_values" else f"{name} {value}")
    return ", ".join(parts)
