"""Candidates to a verdict and attention."""
