"""Sentences to check-worthiness scores."""
