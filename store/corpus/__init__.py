"""Corpora: streamed from their files, counted, and kept in the project as statistics."""
