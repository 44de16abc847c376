"""The test against chance, and the survey."""
