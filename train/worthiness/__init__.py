"""Data, training and evaluation for the check-worthiness ensembles."""
