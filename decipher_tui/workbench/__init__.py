"""Everything that the app and the command line can do, with no interface of its own."""

from decipher_tui.workbench.bench import Workbench

__all__ = ["Workbench"]
