"""Measures how well figures are worked out."""
