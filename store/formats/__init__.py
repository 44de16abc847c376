"""Users' files, in and out: a module for each format, which `opening` chooses. None knows of a project."""
