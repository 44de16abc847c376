"""A line plot in the theme's colours."""

from collections.abc import Iterable, Sequence

from textual_plot import HiResMode, PlotWidget


class Plot(PlotWidget, can_focus=False):
    def __init__(self, y: str, x: str) -> None:
        super().__init__(allow_pan_and_zoom=False)
        self.border_title = f"{y.capitalize()} by {x}"

    def on_mount(self) -> None:
        self.margin_top, self.margin_bottom, self.margin_left = 0, 1, 8

    def draw(self, points: Sequence[tuple[float, float]]) -> None:
        self.clear()
        if points:
            x, y = zip(*points, strict=True)
            self.set_xlimits(0, end := max(x) or 1)
            self.set_xticks([0, round(end * 0.4, 2), round(end * 0.8, 2)])
            margin = (max(y) - min(y)) / 20 or 1
            self.set_ylimits(min(y) - margin, max(y) + margin)
            self.plot(x, y, line_style=self.app.current_theme.primary, hires_mode=HiResMode.BRAILLE)

    def overlay(self, lines: Iterable[tuple[Sequence[tuple[float, float]], str, bool]]) -> None:
        """Lines of shares against shares, each with its colour and whether it is thick."""
        self.clear()
        self.margin_left = 5
        self.set_xlimits(0, 1)
        self.set_ylimits(0, 1)
        self.set_xticks([0, 0.2, 0.4, 0.6, 0.8])
        self.set_yticks([0.2, 0.4, 0.6, 0.8, 1])
        for points, colour, thick in lines:
            if points:
                x, y = zip(*points, strict=True)
                self.plot(x, y, colour, HiResMode.QUADRANT if thick else HiResMode.BRAILLE)
