"""Find what is worth checking, and check it against your sources."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from factcheck.errors import FactCheckError, InputError, ModelError

if TYPE_CHECKING:
    from factcheck.batch.checking import check_rows
    from factcheck.batch.rows import read_rows
    from factcheck.batch.running import run_batch
    from factcheck.checker import FactChecker
    from factcheck.library.library import Library
    from factcheck.sources.source import Source
    from factcheck.sources.web.wikipedia import find_on_wikipedia

__all__ = [
    "FactCheckError",
    "FactChecker",
    "InputError",
    "Library",
    "ModelError",
    "Source",
    "check_rows",
    "find_on_wikipedia",
    "read_rows",
    "run_batch",
]
__version__ = "0.2.0"

_LAZY = {
    "FactChecker": "factcheck.checker",
    "Library": "factcheck.library.library",
    "Source": "factcheck.sources.source",
    "check_rows": "factcheck.batch.checking",
    "find_on_wikipedia": "factcheck.sources.web.wikipedia",
    "read_rows": "factcheck.batch.rows",
    "run_batch": "factcheck.batch.running",
}


def __getattr__(name: str) -> Any:
    # Importing torch takes seconds, and `factcheck --help` should not wait for it.
    if name not in _LAZY:
        raise AttributeError(f"module 'factcheck' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
