"""A load test on loopback, of about three minutes. It starts its own server.

    python -m train.load
    python -m train.load --debate debate.txt

First a visitor verifies claims behind each of the heaviest requests, whose caller then leaves. Then come requests that
are refused. Last, 20 visitors verify claims while one of them scans a long debate. docs/hosting.md says when it fails.
"""

import argparse
import json
import random
import secrets
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import httpx
import psutil

from factcheck.paths import ASSETS

MAX_WAIT = 3  # seconds, for a short verification behind any one request, and for work to stop
MAX_KEPT = 500  # MB, after all the refused requests; the allocator keeps some of what is freed
MAX_GROWTH = 1.1  # memory at the end, against the middle of the run; the bounded caches fill before that
SECRET = "Quillmere"  # in every claim and source, so it must never be in the log
EXAMPLES = json.loads((ASSETS / "examples.json").read_text(encoding="utf-8"))


class Visitor:
    def __init__(self, url: str) -> None:
        self.http = httpx.Client(base_url=f"{url}/gradio_api/call/", timeout=300, trust_env=False)
        self.session = secrets.token_hex()

    def events(self, path: str, body: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        joined = self.http.post(path, json=body)
        if joined.is_error:
            yield "error", joined.json()
            return
        with self.http.stream("GET", f"{path}/{joined.json()['event_id']}") as response:
            event = ""
            for line in response.iter_lines():
                kind, _, value = line.partition(": ")
                if kind == "event":
                    event = value
                elif kind == "data" and event != "heartbeat":
                    yield event, json.loads(value)

    def stream(self, name: str, /, **arguments: Any) -> Iterator[dict[str, Any]]:
        """The results of one of the page's calls, as they come. A streaming call gives its last one twice."""
        for event, data in self.events(f"page_{name}", {"data": [arguments], "session_hash": self.session}):
            if event == "error":
                raise RuntimeError(data)
            yield data[0]

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        return list(self.stream(name, **arguments))[-1]


@dataclass
class Tally:
    verdict_seconds: list[float] = field(default_factory=list)
    first_result_seconds: list[float] = field(default_factory=list)
    scan_seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def verify(visitor: Visitor, tally: Tally, stances: bool = True) -> None:
    """A claim and a source that no other call has, so that a crossed result shows."""
    number = random.randrange(10**9)
    claim = f"{SECRET} depot {number} opened in 1950."
    source = {"text": f"{EXAMPLES['verify'][0]['source']} {SECRET} depot {number} opened in 1974."}
    start = time.monotonic()
    result = visitor.call("verify", claim=claim, sources=[source])
    tally.verdict_seconds.append(time.monotonic() - start)
    if stances:
        visitor.call("sentences", source=source)
        result = visitor.call("stances", result=result)
    if result["claim"] != claim or not any(str(number) in sentence["text"] for sentence in result["evidence"]):
        tally.faults.append("A verification came back with another claim's text.")


def scan(visitor: Visitor, tally: Tally, debate: str) -> None:
    start, arrivals = time.monotonic(), []
    for part in visitor.stream("scan", text={"text": debate}):
        arrivals.append(time.monotonic() - start)
        if any(debate[s["start"] : s["end"]] != s["text"] for s in part["sentences"].values()):
            tally.faults.append("A scan came back with another text's sentences.")
    tally.first_result_seconds.append(arrivals[0])
    tally.scan_seconds.append(arrivals[-1])


def visit(url: str, tally: Tally, deadline: float, pause: float, debate: str | None) -> None:
    visitor = Visitor(url)
    time.sleep(0 if debate else random.uniform(0, pause))
    while time.monotonic() < deadline:
        try:
            scan(visitor, tally, debate) if debate else verify(visitor, tally)
        except (httpx.HTTPError, RuntimeError) as error:
            tally.faults.append(f"{type(error).__name__}: {error}")
        time.sleep(max(0, min(random.uniform(0, 2 * pause), deadline - time.monotonic())))


@contextmanager
def server(log: IO[bytes] | int) -> Iterator[tuple[str, int]]:
    """The address and process id of a new server."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-u", "-m", "factcheck", "serve", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            while not _answers(url := f"http://127.0.0.1:{port}"):
                if process.poll() is not None:
                    sys.exit("The server did not start. Run `factcheck serve` to see why.")
                time.sleep(0.5)
            yield url, process.pid
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/config", trust_env=False).is_success
    except httpx.TransportError:
        return False


def resident_megabytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def heavy_requests() -> dict[str, tuple[str, dict[str, Any]]]:
    """Each is within the limits. Its sentences all differ, so that no cache spares the work."""
    claim = f"The {SECRET} depot employed 400 people in 1950."
    english = [f"The {SECRET} depot in town {n} employed {n % 900} people in {1900 + n % 99}." for n in range(30_000)]
    spanish = [f"El almacén de {SECRET} en el pueblo {n} empleaba a {n % 900} personas." for n in range(25_000)]
    short = [" ".join(english[start : start + 20]) for start in range(0, 2_000, 20)]
    return {
        "100 short sources": ("verify", {"claim": claim, "sources": short}),
        "The same, with stances": ("verify", {"claim": claim, "sources": short[::-1], "stance": True, "k": 20}),
        "A claim with 650 emoji": ("verify", {"claim": claim + " 🏭🧶" * 325, "sources": short[:5], "stance": True}),
        "An English claim on a long Spanish source": ("verify", {"claim": claim, "sources": " ".join(spanish)}),
        "sbert on a long source": ("verify", {"claim": claim, "sources": " ".join(english), "retriever": "sbert"}),
        "A scan of 20,000 sentences": ("scan", {"text": " ".join(english[:20_000]), "sources": short[0]}),
    }


def wait_behind(url: str, pid: int, name: str, arguments: dict[str, Any], seconds: float) -> tuple[float, float]:
    """The longest that a short verification takes behind a request, and how long its work outlasts its caller."""
    heavy, tally = Visitor(url), Tally()
    event_id = heavy.http.post(f"v2/{name}", json=arguments).raise_for_status().json()["event_id"]
    with heavy.http.stream("GET", f"v2/{name}/{event_id}"):
        visitor, end = Visitor(url), time.monotonic() + seconds
        while time.monotonic() < end:
            verify(visitor, tally, stances=False)
    left = time.monotonic()
    while psutil.Process(pid).cpu_percent(interval=0.5) > 25 and time.monotonic() < left + 30:
        pass
    return max(tally.verdict_seconds), time.monotonic() - left - 0.5


def fairness(url: str, pid: int, seconds: float) -> Iterator[str]:
    """Print the figures, and give what is wrong."""
    for label, (name, arguments) in heavy_requests().items():
        wait, outlasted = wait_behind(url, pid, name, arguments, seconds)
        print(f"{label}: longest verification behind it {wait:.1f} s; idle {outlasted:.1f} s after its caller left")
        if max(wait, outlasted) > MAX_WAIT:
            yield f"{label}: over {MAX_WAIT} s."


def refusals(url: str, pid: int, count: int) -> Iterator[str]:
    visitor, before = Visitor(url), resident_megabytes(pid)
    oversized = ("verify", {"data": [SECRET, f"{SECRET} " * 1_900_000]}, "limit")
    wrong: list[tuple[str, dict[str, Any], str]] = [
        ("verify", {"data": []}, "claim"),
        ("v2/verify", {"claim": SECRET, "sorces": SECRET}, "sorces"),
    ]
    for path, body, named in [*wrong, *[oversized] * count]:
        [(event, data)] = visitor.events(path, body)
        if event != "error" or named not in data["error"]:
            yield f"A refusal did not name `{named}`."
    time.sleep(3)
    after = resident_megabytes(pid)
    print(f"Server memory around {count} refused requests of 19 MB: {before:.0f} MB, then {after:.0f}")
    if after > before + MAX_KEPT:
        yield "Refused requests were kept."


def crowd(url: str, pid: int, visitors: int, seconds: float, pause: float, debate: str) -> Tally:
    tally, deadline = Tally(), time.monotonic() + seconds
    with ThreadPoolExecutor(visitors) as pool:
        visits = [pool.submit(visit, url, tally, deadline, pause, None if i else debate) for i in range(visitors)]
        while time.monotonic() < deadline:
            tally.megabytes.append(resident_megabytes(pid))
            time.sleep(1)
        for finished in visits:
            finished.result()
    return tally


def run(options: argparse.Namespace, debate: str) -> list[str]:
    with TemporaryDirectory() as folder, (Path(folder) / "log").open("w+b") as log:
        with server(log) as (url, pid):
            while httpx.get(f"{url}/gradio_api/page/notices", trust_env=False).json()["starting"]:
                time.sleep(0.5)
            verify(Visitor(url), Tally())
            print(f"Server memory with the English models: {resident_megabytes(pid):.0f} MB")
            faults = [*fairness(url, pid, options.behind), *refusals(url, pid, options.refused)]
            faults += report(crowd(url, pid, options.visitors, options.seconds, options.pause, debate))
        log.seek(0)
        if SECRET.encode() in log.read():
            faults.append("A visitor's text is in the server's log.")
    return list(dict.fromkeys(faults))


def report(tally: Tally) -> list[str]:
    """Print the figures, and give what is wrong."""
    if not (tally.verdict_seconds and tally.scan_seconds):
        return [*tally.faults, "No verification or no scan finished."]
    waits, fifth = sorted(tally.verdict_seconds), max(1, len(tally.megabytes) // 5)
    middle, end = statistics.median(tally.megabytes[2 * fifth :][:fifth]), statistics.median(tally.megabytes[-fifth:])
    first, last = statistics.median(tally.first_result_seconds), statistics.median(tally.scan_seconds)
    print(
        f"Verifications: {len(waits)}; seconds to the verdict: median {statistics.median(waits):.2f}, "
        f"95th percentile {waits[int(0.95 * len(waits))]:.2f}, longest {waits[-1]:.2f}\n"
        f"Scans: {len(tally.scan_seconds)}; median seconds to the first results {first:.2f}, to the last {last:.1f}\n"
        f"Server memory, MB: start {tally.megabytes[0]:.0f}, middle {middle:.0f}, end {end:.0f}\n"
        f"Errors and crossed results: {len(tally.faults)}"
    )
    checks = {
        "Memory kept growing.": end > MAX_GROWTH * middle,
        "A verification waited as long as a whole scan takes.": waits[-1] >= max(tally.scan_seconds),
    }
    return [*tally.faults, *(fault for fault, failed in checks.items() if failed)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--behind", type=float, default=8, help="seconds of verifying behind each heavy request")
    parser.add_argument("--refused", type=int, default=100, help="how many oversized requests to send")
    parser.add_argument("--seconds", type=float, default=60, help="how long the visitors stay")
    parser.add_argument("--pause", type=float, default=10, help="a visitor's mean seconds between checks")
    parser.add_argument("--debate", type=Path, help="a transcript (default: the page's example, 95 times over)")
    options = parser.parse_args()
    example = "\n\n".join([EXAMPLES["scan"][0]["text"]] * 95)
    debate = options.debate.read_text(encoding="utf-8") if options.debate else example
    sys.exit("\n".join(run(options, debate)) or None)


if __name__ == "__main__":
    main()
