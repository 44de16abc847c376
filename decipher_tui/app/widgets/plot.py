"""A line plot in the theme's colours."""

from collections.abc import Sequence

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
            self.plot(x, y, line_style=self.app.current_theme.primary, hires_mode=HiResMode.BRAILLE)
