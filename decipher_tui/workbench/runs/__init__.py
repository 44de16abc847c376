"""Runs: solving, reviewing a result, history and advice."""
