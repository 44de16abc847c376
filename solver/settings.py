"""How to solve. Every default means "work it out from the data"."""

from dataclasses import dataclass
from typing import Literal, get_args

from solver.errors import DecipherError

Method = Literal["soft", "matcher"]
Script = Literal["alphabet", "syllabary"]
Matching = Literal["exact", "greedy"]
Start = Literal["informed", "uniform"]

MAX_THREADS = 1024


@dataclass(frozen=True)
class Settings:
    method: Method = "soft"
    seed: int = 0
    tau: float | None = None  # The share of the shorter list that has a cognate.
    restarts: int | None = None
    seconds: float | None = None  # Ends the search. The best start is still finished.
    threads: int | None = None
    script: Script | None = None  # `soft` only.
    hunches: tuple[tuple[str, str], ...] = ()  # `soft` only: likely (sign, value) mappings.
    same_values: bool = False  # `soft` only: the hunch that both lists use one transcription.
    matching: Matching | None = None  # `matcher` only.
    start: Start = "informed"  # `matcher` only. The paper's start is "uniform".

    def __post_init__(self) -> None:
        for name, kind in (("method", Method), ("script", Script), ("matching", Matching), ("start", Start)):
            given, choices = getattr(self, name), get_args(kind)
            if given not in (*choices, getattr(Settings, name)):
                raise DecipherError(f"The {name} must be {' or '.join(choices)}, not “{given}”.")
        if self.tau is not None and not 0 < self.tau <= 1:
            raise DecipherError(f"τ must be above 0 and at most 1, not {self.tau:g}.")
        for name in ("restarts", "seconds", "threads"):
            if (amount := getattr(self, name)) is not None and not amount > 0:
                raise DecipherError(f"The number of {name} must be above 0, not {amount:g}.")
        if (self.threads or 0) > MAX_THREADS:
            raise DecipherError(
                f"The number of threads must be at most {MAX_THREADS:,}, not {self.threads:,}."
            )
        if not 0 <= self.seed < 2**63:
            raise DecipherError(f"The seed must be a whole number from 0 to 2⁶³ − 1, not {self.seed}.")
        if self.method == "matcher" and (self.hunches or self.same_values or self.script):
            raise DecipherError("Hunches and the kind of script are settings of the soft method only.")
        if self.method == "soft" and (self.matching or self.start != "informed"):
            raise DecipherError("The matching and the start are settings of the matcher method only.")
