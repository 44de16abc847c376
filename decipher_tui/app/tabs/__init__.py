"""The tabs of an open project."""
