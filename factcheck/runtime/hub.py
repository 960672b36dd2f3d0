"""Loading from the Hugging Face Hub: once, and from the disk ever after."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from threading import Condition, RLock
from typing import Any, ParamSpec, TypeVar

from cachetools import cached
from transformers.utils import logging

from factcheck.errors import ModelError

P = ParamSpec("P")
T = TypeVar("T")

_loading = RLock()


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    """A download deserves a progress bar. Reading from the disk does not."""
    previous = logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    try:
        yield
    finally:
        logging.set_tqdm_hook(previous)


def fetch(load: Callable[..., T], name: str, **options: Any) -> T:
    """Call a Hub loader. The disk comes first, so that a start needs no network."""
    with suppress(Exception), _no_progress_bars():  # a download that was cut short fails in many ways
        return load(name, local_files_only=True, **options)
    try:
        return load(name, **options)
    except Exception as error:  # each loader wraps network failures in its own type
        reason = str(error).strip().split("\n")[0]
        raise ModelError(
            f"Could not load the model {name!r}. Check its name, your connection to huggingface.co and your disk "
            f"space, then try again. It is downloaded only once. ({reason})"
        ) from error


def require_vocabulary(tokenizer: Any) -> None:
    """Without its files, transformers builds a tokenizer that reads every word as unknown, and says nothing."""
    if tokenizer.vocab_size <= 2 * len(tokenizer.all_special_tokens):
        raise ValueError("its tokenizer's files are missing")


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Cache a loader. Visitors who arrive together wait for one copy, and nobody waits for what is loaded."""

    @wraps(load)
    def alone(*args: P.args, **kwargs: P.kwargs) -> T:
        with _loading:  # transformers changes global state while it loads
            return load(*args, **kwargs)

    return cached({}, condition=Condition())(alone)
