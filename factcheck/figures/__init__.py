"""Read the figures in a claim and its source, and work out what the claim needs from them."""
