"""Data, training and evaluation for the readers."""
