"""Fits and measures the library."""
