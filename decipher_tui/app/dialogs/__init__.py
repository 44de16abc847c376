"""The questions, forms and fields that every topic uses."""
