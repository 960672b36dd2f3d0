"""Text to sentences with offsets: files, pages, transcripts, tweets and tables."""
