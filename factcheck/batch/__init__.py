"""Tables of claims: their rows, and runs that can be resumed."""
