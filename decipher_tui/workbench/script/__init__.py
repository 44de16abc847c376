"""The script alone, with no language in mind."""
