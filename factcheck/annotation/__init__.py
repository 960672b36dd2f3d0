"""A team's answers: how far they agree, and the one set that they come to. docs/annotating.md gives the format."""
