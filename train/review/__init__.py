"""How well, and how fast, Review finds the wrong words."""
