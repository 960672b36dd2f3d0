"""A client for the MediaWiki Action API that keeps its etiquette: one request at a time, and waiting when told to."""

import json
import threading
import time
from typing import Any

import httpx

from factcheck.errors import InputError
from factcheck.sources.web.requests import TIMEOUT, headers, read_body, within

_ONE_AT_A_TIME = threading.Lock()
_NOT_BEFORE: dict[str, float] = {}  # by endpoint, on the monotonic clock: a wait that is asked for binds every caller
_BUSY = ("ratelimited", "maxlag", "cirrussearch-too-busy-error")
_TRIES = 3
_LONGEST_WAIT = 6
_SECONDS = 10


class Wiki:
    def __init__(self, endpoint: str) -> None:
        self._endpoint = endpoint
        self._client = httpx.Client(headers=headers(), timeout=TIMEOUT, follow_redirects=True)

    def close(self) -> None:
        self._client.close()

    def query(self, **parameters: str | int) -> dict[str, Any]:
        parameters |= {"action": "query", "format": "json", "formatversion": 2}
        for attempt in range(_TRIES):
            with _ONE_AT_A_TIME:
                self._wait()
                response, answer = self._get(parameters)
                error = answer.get("error", {})
                if response.status_code not in (429, 503) and error.get("code") not in _BUSY:
                    break
                asked = response.headers.get("Retry-After", "")
                _NOT_BEFORE[self._endpoint] = time.monotonic() + (int(asked) if asked.isdecimal() else 5 * 2**attempt)
        else:
            raise InputError("Wikipedia is busy, or is limiting our requests. Try again in a minute.")
        if error:
            raise InputError(f"Wikipedia refused the request: {error.get('info') or error.get('code')}")
        if not response.is_success or not answer:
            raise InputError(
                f"{response.url.host} answered {response.status_code}, and not as a MediaWiki API does. "
                "Check FACTCHECK_WIKI_API and FACTCHECK_CONTACT."
            )
        return answer.get("query", {})

    def _wait(self) -> None:
        seconds = _NOT_BEFORE.get(self._endpoint, 0) - time.monotonic()
        if seconds > _LONGEST_WAIT:
            raise InputError(f"Wikipedia is limiting our requests. Try again in {seconds:.0f} seconds.")
        time.sleep(max(seconds, 0))

    def _get(self, parameters: dict[str, str | int]) -> tuple[httpx.Response, dict[str, Any]]:
        def fetch() -> tuple[httpx.Response, bytes]:
            with self._client.stream("GET", self._endpoint, params=parameters) as response:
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
