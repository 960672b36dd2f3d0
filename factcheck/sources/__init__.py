"""Bytes to a Source: files in `formats`, links and Wikipedia in `web`."""
