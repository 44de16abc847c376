"""The list of projects, the import form, an open project, and its survey."""
