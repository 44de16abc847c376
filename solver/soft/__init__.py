"""The probabilistic method."""
