"""Data readers, training, evaluation and the benchmark."""
