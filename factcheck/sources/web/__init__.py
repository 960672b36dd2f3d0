"""Sources from the network: links and Wikipedia."""
