"""Loading from the Hugging Face Hub: once, and from the disk ever after."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from threading import Condition, Event, Thread
from typing import Any, ParamSpec, TypeVar

from cachetools import cached
from huggingface_hub import hf_hub_download, list_repo_files
from huggingface_hub.utils import filter_repo_objects, tqdm
from transformers import modeling_utils
from transformers.utils import logging

from factcheck.errors import ModelError
from factcheck.runtime.device import device
from factcheck.runtime.turns import Caller, caller, turn

P = ParamSpec("P")
T = TypeVar("T")

_FILES = ["*.json", "*.txt", "*.model", "*.dic", "*.safetensors"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]

# One model is built at a time, as transformers changes global state meanwhile. To wait on this lets go of it.
_loading = Condition()

downloads: dict[str, tuple[int, int]] = {}  # by model: the bytes received of the file on its way, and its size


@contextmanager
def _dtype_in_a_turn(*args: Any, change: Any = modeling_utils.local_torch_dtype) -> Iterator[None]:
    """To lay out a model, transformers changes torch's default type for every thread. No pass may run meanwhile."""
    previous = caller.set(Caller())  # a model is loaded for everyone, whoever leaves
    try:
        with turn(), change(*args):
            yield
    finally:
        caller.reset(previous)


modeling_utils.local_torch_dtype = _dtype_in_a_turn  # type: ignore[assignment]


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
    if not Path(name).exists():
        _download_aside(name)
    try:
        return load(name, **options)
    except Exception as error:  # each loader wraps network failures in its own type
        reason = str(error).strip().split("\n")[0]
        raise ModelError(
            f"Could not load the model {name!r}. Check its name, your connection to huggingface.co and your disk "
            f"space, then try again. It is downloaded only once. ({reason})"
        ) from error


def _download_aside(name: str) -> None:
    """Other models can load meanwhile. What fails here is left to the loader, which knows what it needs."""
    ended = Event()

    def work() -> None:
        with suppress(Exception):
            _download(name)
        downloads.pop(name, None)
        with _loading:
            ended.set()
            _loading.notify_all()

    with _loading:
        Thread(target=work, daemon=True).start()
        _loading.wait_for(ended.is_set)


def _download(name: str) -> None:
    class Progress(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"leave": False})
            self.received = options.get("initial", 0)  # a bar that is not shown does not count

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            self.received += int(n or 0)
            downloads[name] = (self.received, int(self.total or 0))

    for file in filter_repo_objects(list_repo_files(name), allow_patterns=_FILES, ignore_patterns=_OTHER_RUNTIMES):
        hf_hub_download(name, file, tqdm_class=Progress)


def require_vocabulary(tokenizer: Any) -> None:
    """Without its files, transformers builds a tokenizer that reads every word as unknown, and says nothing."""
    if tokenizer.vocab_size <= 2 * len(tokenizer.all_special_tokens):
        raise ValueError("its tokenizer's files are missing")


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Cache a loader, for each device. Callers who arrive together wait for one copy."""

    @cache  # so that nobody waits for what is loaded
    @cached({}, condition=_loading)
    def on(place: object, *args: Any, **kwargs: Any) -> T:
        with _loading:
            return load(*args, **kwargs)

    @wraps(load)
    def loaded(*args: P.args, **kwargs: P.kwargs) -> T:
        return on(device(), *args, **kwargs)  # type: ignore[arg-type]

    return loaded
