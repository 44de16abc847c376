"""Everything that a person can do. Keys, the key bar, the palette and help all read this table.

To add an action, give it a line here and an `action_NAME` method on the node that has its scope in `SCOPES`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen


class Action(NamedTuple):
    keys: str  # As Textual names them, with commas between. Empty for one that only the palette offers.
    name: str
    help: str
    label: str = ""  # Puts it in the key bar.


TABS = ("Script", "Signs", "Words", "Grid", "Text", "Runs", "Decisions", "Ranking", "Laws")

ACTIONS: dict[str, list[Action]] = {
    "Projects": [
        Action("enter", "open", "Open the project", "open"),
        Action("n", "new", "New project from your own word lists", "new"),
        Action("K", "from_corpora", "New project from the commonest words of two corpora", "from corpora"),
        Action("d", "demo", "Try a demo project", "demo"),
        Action("b", "browse", "Browse for a project file", "browse"),
        Action("c", "duplicate", "Duplicate the project, to try another hypothesis", "duplicate"),
        Action("r", "rename", "Rename the project", "rename"),
        Action("x,delete", "delete", "Delete the project", "delete"),
        Action("s", "stop", "Stop making a duplicate", "stop"),
    ],
    "Form": [
        Action("ctrl+s", "submit", "Save the form", "save"),
        Action("ctrl+o", "browse", "Browse for the file of this field", "browse"),
        Action("ctrl+r", "swap", "Swap the lost and the known list of a new project", "swap"),
        Action("escape", "cancel", "Stop the reading or saving, or else leave without saving", "cancel"),
    ],
    "Script": [
        Action("v", "view(1)", "Next view: signs, endings, prefixes, paradigms, and so on", "view"),
        Action("ctrl+b", "view(-1)", "Previous view"),
        Action("f", "narrow", "Narrow the text to a site, a scribe or another column", "narrow"),
    ],
    "Deciding": [
        Action("p", "pin", "Pin the mapping: it is right", "pin"),
        Action("b", "ban", "Ban the mapping: it is wrong", "ban"),
        Action("c", "confirm", "Confirm the pair", "confirm"),
        Action("x", "reject", "Reject the pair", "reject"),
        Action("e", "edit", "Enter any value, or any known word", "edit"),
        Action("L", "lock", "Lock the sign: this value and its pins, and no other", "lock"),
        Action("d,delete,backspace", "clear", "Clear the decisions on the selection", "clear"),
        Action("i", "ignore", "Ignore the sign or the lost word"),
        Action("I", "ignore_known", "Ignore the known word"),
        Action("m", "merge", "Merge the sign with a variant of it", "merge"),
        Action("a", "note", "Add a note to the sign, word or decision"),
        Action("N", "name", "Name the sign"),
    ],
    "Signs": [Action("f", "filter", "Filter: doubtful, decided, changed", "filter")],
    "Words": [
        Action("f", "filter", "Filter: paired, unmatched, doubtful, decided, changed, wrong", "filter")
    ],
    "Grid": [
        Action("v", "switch", "Switch between the syllable grid, the heat map and the proposed grid", "view"),
        Action("M", "move", "Move the sign to another row or column of the proposed grid", "move"),
        Action("equals_sign", "rename", "Name the row by its consonant, and the column by its vowel", "name"),
    ],
    "Text": [
        Action("t", "load", "Read a text file", "text file"),
        Action("space", "cut", "Cut an undivided text at the caret, or join it there", "cut/join"),
        Action("less_than_sign,comma", "caret(-1)", "Move the caret a sign to the left", "caret"),
        Action("greater_than_sign,full_stop", "caret(1)", "Move the caret a sign to the right"),
    ],
    "Runs": [
        Action("v", "compare", "Compare the other runs with this one", "compare"),
        Action("B", "restore", "Go back to this run", "go back"),
        Action("x,delete", "delete", "Delete this run"),
    ],
    "Ranking": [
        Action("space", "resume", "Go on after a stop, or score again with your new decisions", "rank"),
        Action("t", "rescore(1)", "Next rescoring", "rescore"),
        Action("T", "rescore(-1)", "Previous rescoring"),
        Action("v", "curves", "Show the curves against the gold: small, large, covered, none", "curves"),
        Action("W", "weights", "Set the weights of the scores", "weights"),
    ],
    "Project": [
        Action("r", "run", "Run the solver, going on from the last result", "run"),
        Action("s", "stop", "Stop the work under way. A run keeps its best result so far", "stop"),
        Action("F", "concordance", "Find a pattern in the text: the concordance", "concordance"),
        Action("H", "hunches", "Hunches: give signs likely values, and read the text by them", "hunches"),
        Action("n", "advise", "Check this next: what would settle the most", "check next"),
        Action("C", "check", "Is it real? The verdict, with its evidence", "real?"),
        Action("percent_sign", "share", "Show more pairs or fewer: the share that may be chance"),
        Action("X", "claim", "Test a claim: someone's table of values"),
        Action("V", "survey", "Survey candidate languages: which should I try?"),
        Action("u", "undo", "Undo the last decision", "undo"),
        Action("U,ctrl+r", "redo", "Redo"),
        Action("E", "export", "Export a report, or any table", "export"),
        Action("R", "search", "Search afresh, with a new seed"),
        Action("S", "settings", "Run with other solver settings"),
        Action("w", "attestations", "Show where the sign or word stands in the text"),
        Action("number_sign", "labels", "Show signs as written, by number, or by your names"),
        Action("A", "add_words", "Add words, a known language or gold pairs"),
        Action("P", "sounds", "See and correct the sounds of the known letters"),
        Action("K", "corpora", "Add or remove corpora and a dictionary"),
        Action("", "resplit", "Change how words split into signs"),
        Action("", "adopt", "Import a colleague's decisions"),
        Action("q", "close", "Close the project"),
    ],
    "Survey": [
        Action("enter", "open", "Open the candidate as a project", "open as project"),
        Action("a", "add", "Add candidates, or change the hunches", "add"),
        Action("r", "run", "Go on with the survey", "go on"),
        Action("s", "stop", "Stop, and keep the results so far", "stop"),
        Action("x,delete", "forget", "Delete the survey"),
        Action("escape,q", "close", "Go back to the project", "back"),
    ],
    "Tabs": [
        *(Action(str(number), f"show({number})", f"Go to {tab}") for number, tab in enumerate(TABS)),
        Action("right_square_bracket", "step(1)", "Next tab"),
        Action("left_square_bracket", "step(-1)", "Previous tab"),
        Action("z", "zoom", "Give the pane the whole screen, or take that back", "zoom"),
        Action("escape", "back", "Go back to where you came from"),
    ],
    "Tables": [
        Action("slash", "find", "Find: keep the rows that hold some text", "find"),
        Action("enter", "choose", "Open what is behind the row"),
        Action("down,j", "move(1)", "Down"),
        Action("up,k", "move(-1)", "Up"),
        Action("right,l", "across(1)", "Right, or the next table"),
        Action("left,h", "across(-1)", "Left, or the previous table"),
        Action("pagedown,ctrl+d", "page(1)", "A page down"),
        Action("pageup,ctrl+u", "page(-1)", "A page up"),
        Action("home,g", "first", "First row"),
        Action("end,G", "last", "Last row"),
        Action("o", "sort", "Sort by the next column"),
        Action("O", "reverse", "Reverse the order"),
        Action("y", "copy", "Copy the row"),
    ],
    "Anywhere": [
        Action("question_mark,f1", "help", "Help for this screen", "help"),
        Action("ctrl+p", "command_palette", "Search the commands", "commands"),
        Action("ctrl+t", "toggle_dark", "Switch between the light and dark themes"),
        Action("ctrl+q", "quit", "Quit. Everything is already saved", "quit"),
    ],
}

_KEY_NAMES = {
    "slash": "/",
    "question_mark": "?",
    "number_sign": "#",
    "percent_sign": "%",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "equals_sign": "=",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "comma": ",",
    "full_stop": ".",
    "escape": "esc",
    "f1": "F1",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


def key_names(action: Action) -> list[str]:
    return [_KEY_NAMES.get(key, key).replace("ctrl+", "^") for key in action.keys.split(",") if key]


def _prompt(scope: str, action: Action) -> bool:
    """Whether its key is handled before the next is read, so that typing ahead cannot hit the wrong row.

    In forms and dialogs, the focused widget needs to see keys first.
    """
    return scope not in ("Form", "Anywhere") or action.name in ("quit", "command_palette")


def bindings(*scopes: str) -> list[BindingType]:
    return [
        Binding(action.keys, action.name, action.help, priority=_prompt(scope, action))
        for scope in scopes
        for action in ACTIONS[scope]
        if action.keys
    ]


class Offer(NamedTuple):
    scope: str
    action: Action
    node: DOMNode

    @property
    def applies(self) -> bool:
        return bool(self.node.check_action(self.action.name.partition("(")[0], ()))

    async def run(self) -> None:
        await self.node.app.run_action(self.action.name, self.node)


def offers(screen: Screen[Any]) -> Iterator[Offer]:
    """The actions around the focus, in the order of the table."""
    around = (screen.focused or screen).ancestors_with_self
    nodes = {scope: node for node in around for scope in getattr(node, "SCOPES", ())}
    for scope, actions in ACTIONS.items():
        if scope in nodes:
            yield from (Offer(scope, action, nodes[scope]) for action in actions)
