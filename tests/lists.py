"""Reading a small file as a side's list."""

from solver.errors import DecipherError
from store.formats.source import Source
from store.options import spell_options
from store.words.lists import read_list
from store.words.splitting import Splitting


def read(path, splitting=None, **where):
    return read_list(Source(path, **where), splitting or Splitting())


def texts(path, **where):
    return list(read(path, **where).lexicon.by_text)


def signs(found):
    return {one.text: "|".join(map(" ".join, one.variants)) for one in found.lexicon.entries}


def flagged(message):
    """With its options spelt out."""
    return spell_options(
        str(message), lambda side, name, value: f"--{side}-{name} {value}".replace("---", "--")
    )


def said(found):
    return flagged("\n".join([*found.remarks, *found.notes]))


def refused(path, splitting=None, **where):
    try:
        found = read(path, splitting, **where)
    except DecipherError as error:
        return flagged(error)
    raise AssertionError(f"It was read, as {signs(found)}.")
