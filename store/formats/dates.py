"""The dates of a corpus's documents, as people spell them."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cache, cached_property

import numpy as np

from solver.errors import DecipherError

_YEAR_FIRST = re.compile(r"(-?\d{3,4})(?:[-/._](\d\d?)(?:[-/._](\d\d?))?)?|(\d{4})(\d\d)(\d\d)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/._])(\d\d?)\2(\d{4})", re.ASCII)
_TIME = re.compile(r"[T, ]+\d\d?:\d\d(?::[\d.]+)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT|[+-][\d:]+))?$", re.IGNORECASE)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_IN_NAME = re.compile(
    r"(?<!\d)(?:\d{4}([-/._])\d\d?\1\d\d?|\d\d?([-._])\d\d?\2\d{4}|(?:1\d|20)\d\d[01]\d[0-3]\d"
    rf"|(?:\d\d?[-_ ])?(?<![a-z]){_MONTH}[-_ ](?:\d\d?,?[-_ ])?\d{{4}})(?!\d)",
    re.ASCII | re.IGNORECASE,
)
_YEAR_IN_NAME = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?:[-_/](?:0[1-9]|1[0-2]))?(?!\d)", re.ASCII)


def dates_in_names(names: list[str]) -> list[str]:
    """A year alone may be a file's number, and counts only if every name has one."""
    years = [_YEAR_IN_NAME.search(name) for name in names]
    found = (_IN_NAME.search(name) or (all(years) and year) for name, year in zip(names, years, strict=True))
    return [each[0] if isinstance(each, re.Match) else "" for each in found]


class Calendar:
    """`every_date` goes through the corpus again, which only a date such as 01/02/2008 calls for."""

    def __init__(self, every_date: Callable[[], Iterable[str]]) -> None:
        self._every_date = every_date
        self._day = cache(self._parse)

    def day(self, text: str, place: str) -> int | None:
        """Counted from 1970, or None for no date. A year or a month counts as its first day."""
        try:
            return self._day(_TIME.sub("", text)) if text else None
        except (ValueError, OverflowError) as error:
            fault = "could be day or month first" if isinstance(error, _Ambiguous) else "is not a date"
            raise DecipherError(
                f"{place}: “{text[:40]}” {fault}. Write it as 2008-01-14, 2008-01 or 2008."
            ) from error

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day comes first, in those dates that can be read only one way."""
        dates = filter(None, map(_YEAR_LAST.match, self._every_date()))
        return {int(each[1]) > 12 for each in dates if max(int(each[1]), int(each[3])) > 12}

    def _parse(self, text: str) -> int:
        if found := _YEAR_FIRST.fullmatch(text):
            year, month, day = [*filter(None, found.groups()), "1", "1"][:3]
        elif found := _YEAR_LAST.fullmatch(text):
            day, separator, month, year = found.groups()
            if int(day) != int(month) and separator != ".":  # With dots, the day always comes first.
                if len(self._orders) != 1:
                    raise _Ambiguous
                day, month = (day, month) if True in self._orders else (month, day)
        else:
            return _with_month_name(text)
        return int(np.datetime64(f"{year}-{month:0>2}-{day:0>2}", "D").astype(np.int64))


class _Ambiguous(ValueError):
    pass


def _with_month_name(text: str) -> int:
    from dateutil import parser

    if not (re.search(_MONTH, text, re.IGNORECASE) and re.search(r"\d{4}", text)):
        raise ValueError(text)
    found: datetime = parser.parse(text.replace("_", " "), default=datetime(1, 1, 1), ignoretz=True)
    return (found.date() - date(1970, 1, 1)).days
