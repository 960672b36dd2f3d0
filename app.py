"""Serves the page. Hugging Face Spaces runs this file."""

import os

import factcheck
from factcheck.ui.server import serve

if __name__ == "__main__":
    serve(factcheck.FactChecker.load(library=os.environ.get("FACTCHECK_LIBRARY") or None))
