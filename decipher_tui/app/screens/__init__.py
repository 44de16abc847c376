"""The list of projects, the import form, and an open project."""
