"""The calls that the page's scripts make. Each is given all that it needs, so the server remembers no visitor."""

from importlib import import_module
from pkgutil import iter_modules

from factcheck.ui.worker import Worker


def add(worker: Worker) -> None:
    """Every file here has an `add` that puts its calls on the queue."""
    for found in iter_modules(__path__):
        import_module(f"{__name__}.{found.name}").add(worker)
