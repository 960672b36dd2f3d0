"""A claim and sentences to candidates."""
