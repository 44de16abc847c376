"""A project's words and results, in formats that other programs read."""
