"""Entries and their splitting. `lists` makes a side's list from files, and `saved` keeps it in a project."""

from store.words.saved import EntryTexts, Heading, entries_named, heading, lexicon, save_lexicon, signs

__all__ = ["EntryTexts", "Heading", "entries_named", "heading", "lexicon", "save_lexicon", "signs"]
