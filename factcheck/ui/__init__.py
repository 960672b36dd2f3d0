"""The page and its HTTP endpoints. The server keeps nothing about a visitor; the browser draws the results."""

import os

ZERO_GPU = os.environ.get("SPACES_ZERO_GPU", "").lower() in {"1", "t", "true"}

if ZERO_GPU:
    import spaces  # noqa: F401  # patches torch, so it comes before anything that imports torch
