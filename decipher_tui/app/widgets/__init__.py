"""Widgets that belong to no one topic."""
