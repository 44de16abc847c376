"""Corpora, weights and rankings."""
