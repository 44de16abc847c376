"""Making and unmaking decisions."""
