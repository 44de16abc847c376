"""Lamplight on clay, and ink on papyrus."""

from contextlib import suppress

from textual.theme import Theme

from store.projects.recent import home

DARK = Theme(
    "clay",
    primary="#6fb3c9",
    secondary="#8f9fd1",
    accent="#e39a5b",
    success="#8dbf7a",
    warning="#e2c15c",
    error="#e0756b",
    foreground="#e4ded3",
    background="#191a1e",
    surface="#222329",
    panel="#2d2f37",
    variables={"text-muted": "#9a978f", "text-primary": "#85c6db", "text-accent": "#eba869"},
)

LIGHT = Theme(
    "papyrus",
    dark=False,
    primary="#1f6f8b",
    secondary="#55639c",
    accent="#b4561b",
    success="#3b7d2e",
    warning="#a87a00",
    error="#b5382d",
    foreground="#2a2723",
    background="#faf7f0",
    surface="#f1ece0",
    panel="#e4ddcc",
    variables={
        "text-muted": "#6f695e",
        "text-primary": "#17637e",
        "text-accent": "#a84c14",
        "text-success": "#2f7023",
        "text-warning": "#8a6200",
        "text-error": "#a82e24",
    },
)


def remembered_theme() -> str:
    with suppress(OSError):
        if (home() / "theme").read_bytes() == LIGHT.name.encode():
            return LIGHT.name
    return DARK.name


def remember_theme(name: str) -> None:
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "theme").write_text(name)
