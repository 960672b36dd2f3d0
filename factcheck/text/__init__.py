"""A source's text to sentences, turns, tweets and table rows, with offsets."""
