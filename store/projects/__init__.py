"""Project files as wholes: connecting, making and moving them, and the recent ones."""
