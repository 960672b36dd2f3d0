"""Serves the page. Hugging Face Spaces runs this file."""

import factcheck
from factcheck.ui.server import serve

if __name__ == "__main__":
    serve(factcheck.FactChecker.load())
