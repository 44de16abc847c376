"""The scores of a pair. To add one, name it in `evidence.names` and work it out in `features`."""
