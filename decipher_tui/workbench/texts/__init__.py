"""Running texts, and their reading."""
