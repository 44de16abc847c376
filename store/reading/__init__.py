"""Users' files, read into the solver's plain types."""

from store.reading.lists import choices, read_candidates, read_list
from store.reading.mappings import read_mappings
from store.reading.options import Source, Splitting

__all__ = ["Source", "Splitting", "choices", "read_candidates", "read_list", "read_mappings"]
