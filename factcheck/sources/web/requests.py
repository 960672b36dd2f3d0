"""What every request shares: who we say we are, and the caps on its time and size."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import httpx

from factcheck import __version__
from factcheck.errors import InputError
from factcheck.sources.limits import check_size

T = TypeVar("T")

TIMEOUT = httpx.Timeout(15, connect=4)


def headers() -> dict[str, str]:
    contact = os.environ.get("FACTCHECK_CONTACT", "open-source fact-checking tool").encode("ascii", "ignore").decode()
    return {"User-Agent": f"factcheck/{__version__} ({contact}) httpx/{httpx.__version__}", "Accept-Encoding": "gzip"}


def read_body(response: httpx.Response, name: str) -> bytes:
    # One layer of gzip grows a chunk a thousandfold at most. Brotli, or gzip within gzip, has no useful bound.
    if response.headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip"):
        raise InputError(f"{name} was sent in a compression that was not asked for.")
    declared = response.headers.get("Content-Length", "")
    check_size(int(declared) if declared.isdecimal() else 0, name)
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        check_size(len(body), name)
    return bytes(body)


def within(seconds: float, work: Callable[[], T]) -> T:
    """Raise `TimeoutError` after `seconds`. httpx times each read alone, and name look-ups not at all.

    Closing the client that `work` uses then ends its thread.
    """
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)
