"""A client for the MediaWiki Action API that keeps to its limits, for every caller in the process together."""

import json
import logging
import os
import threading
import time
from collections import deque
from functools import cache
from typing import Any

import httpx

from factcheck.errors import InputError
from factcheck.options import Language
from factcheck.runtime.turns import pause, stop_if_left
from factcheck.sources.web.requests import TIMEOUT, headers, read_body, within

DEFAULT_API = "https://{language}.wikipedia.org/w/api.php"
WAITING = "Wikipedia limits how often it is asked. Waiting {seconds} s."

# Wikimedia's limits, for a client that gives no contact details and for one that does.
ANONYMOUS_REQUESTS, KNOWN_REQUESTS = 10, 200
PERIOD_SECONDS = 60.0
LONGEST_WAIT = 150  # seconds, for one request

_BUSY = ("ratelimited", "maxlag", "cirrussearch-too-busy-error")
_TRIES = 3
_SECONDS = 10


class _Allowance:
    """When a wiki may next be asked: by our own count, and by what it has told any caller."""

    def __init__(self) -> None:
        self.in_use = threading.Lock()  # one request at a time, as its etiquette asks
        self.answered: deque[float] = deque(maxlen=KNOWN_REQUESTS)
        self.not_before = 0.0

    def seconds_to_wait(self) -> float:
        most = KNOWN_REQUESTS if os.environ.get("FACTCHECK_CONTACT") else ANONYMOUS_REQUESTS
        free_at = self.answered[-most] + PERIOD_SECONDS if len(self.answered) >= most else 0
        return max(free_at, self.not_before) - time.monotonic()


@cache
def _allowance(api: str) -> _Allowance:
    """A wiki's editions share one."""
    return _Allowance()


class Wiki:
    def __init__(self, language: Language) -> None:
        api = os.environ.get("FACTCHECK_WIKI_API") or DEFAULT_API
        self.endpoint = api.replace("{language}", language)
        self.requests = 0
        self._allowance = _allowance(api)
        self._client = httpx.Client(headers=headers(), timeout=TIMEOUT, follow_redirects=True)

    def close(self) -> None:
        self._client.close()

    def ask(self, action: str, **parameters: str | int) -> dict[str, Any]:
        self.requests += 1
        parameters |= {"action": action, "format": "json", "formatversion": 2}
        for attempt in range(_TRIES):
            response, answer = self._get_when_allowed(parameters)
            error = answer.get("error", {})
            if response.status_code not in (429, 503) and error.get("code") not in _BUSY:
                break
            asked = response.headers.get("Retry-After", "")
            self._allowance.not_before = time.monotonic() + (int(asked) if asked.isdecimal() else 10 * 2**attempt)
        else:
            raise InputError("Wikipedia is busy, or is limiting our requests. Try again in a minute.")
        if error:
            raise InputError(f"Wikipedia refused the request: {error.get('info') or error.get('code')}")
        if not response.is_success or not answer:
            logging.getLogger("factcheck").warning("A wiki failed. Check FACTCHECK_WIKI_API and FACTCHECK_CONTACT.")
            raise InputError(
                f"{response.url.host} did not answer as Wikipedia does (status {response.status_code}). "
                "Try again later, or paste a source instead."
            )
        return answer.get(action, {})

    def _get_when_allowed(self, parameters: dict[str, str | int]) -> tuple[httpx.Response, dict[str, Any]]:
        give_up_at = time.monotonic() + LONGEST_WAIT
        while True:
            with self._allowance.in_use:
                stop_if_left()
                if (seconds := self._allowance.seconds_to_wait()) <= 0:
                    got = self._get(parameters)
                    self._allowance.answered.append(time.monotonic())
                    return got
            if time.monotonic() + seconds > give_up_at:
                raise InputError(f"Wikipedia is limiting our requests. Try again in {seconds:.0f} seconds.")
            pause(seconds, WAITING)

    def _get(self, parameters: dict[str, str | int]) -> tuple[httpx.Response, dict[str, Any]]:
        def fetch() -> tuple[httpx.Response, bytes]:
            with self._client.stream("GET", self.endpoint, params=parameters) as response:
                return response, read_body(response, "Wikipedia's answer")

        try:
            response, body = within(_SECONDS, fetch)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            raise InputError("Could not reach Wikipedia. Check the connection, or paste a source instead.") from error
        try:
            answer = json.loads(body)
        except ValueError:
            answer = None  # an error page, which the caller reports by its status
        return response, answer if isinstance(answer, dict) else {}
