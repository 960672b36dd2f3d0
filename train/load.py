"""A load test on loopback: visitors verify claims while one of them scans a long debate.

    python -m train.load                        # starts its own server; 20 visitors for 5 minutes
    python -m train.load --debate debate.txt

It makes the page's own calls, and fails on an error, a crossed result, growing memory, a verification that waits as
long as a scan takes, or a visitor's text in the server's log.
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

from factcheck.paths import ASSETS

MAX_GROWTH = 1.1  # memory at the end, against the middle of the run; the bounded caches fill before that
SECRET = "Quillmere"  # in every claim and source, so it must never be in the log
EXAMPLES = json.loads((ASSETS / "examples.json").read_text(encoding="utf-8"))


class Visitor:
    def __init__(self, url: str) -> None:
        self.http = httpx.Client(base_url=f"{url}/gradio_api/call/", timeout=300, trust_env=False)
        self.session = secrets.token_hex()

    def stream(self, name: str, /, **arguments: Any) -> Iterator[dict[str, Any]]:
        """A call's results as they come. A streaming call gives its last one twice."""
        joined = self.http.post(f"page_{name}", json={"data": [arguments], "session_hash": self.session})
        with self.http.stream("GET", f"page_{name}/{joined.raise_for_status().json()['event_id']}") as response:
            event = None
            for line in response.iter_lines():
                kind, _, value = line.partition(": ")
                if kind == "event":
                    event = value
                elif kind == "data" and event == "error":
                    raise RuntimeError(value)
                elif kind == "data" and event != "heartbeat":
                    yield json.loads(value)[0]

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        return list(self.stream(name, **arguments))[-1]


@dataclass
class Tally:
    verdict_seconds: list[float] = field(default_factory=list)
    first_result_seconds: list[float] = field(default_factory=list)
    scan_seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def verify(visitor: Visitor, tally: Tally) -> None:
    """A claim and a source that no other call has, so that a crossed result shows."""
    number = random.randrange(10**9)
    claim = f"{SECRET} depot {number} opened in 1950."
    source = {"text": f"{EXAMPLES['verify'][0]['source']} {SECRET} depot {number} opened in 1974."}
    start = time.monotonic()
    result = visitor.call("verify", claim=claim, sources=[source])
    tally.verdict_seconds.append(time.monotonic() - start)
    visitor.call("sentences", source=source)
    result = visitor.call("stances", result=result)
    if result["claim"] != claim or not any(str(number) in sentence["text"] for sentence in result["evidence"]):
        tally.faults.append("A verification came back with another claim's text.")


def scan(visitor: Visitor, tally: Tally, debate: str) -> None:
    start, arrivals = time.monotonic(), []
    for part in visitor.stream("score", text={"text": debate}, start=0):
        arrivals.append(time.monotonic() - start)
        if any(debate[s["start"] : s["end"]] != s["text"] for s in part["sentences"]):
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
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def run(visitors: int, seconds: float, pause: float, debate: str) -> Tally:
    tally = Tally()
    with TemporaryDirectory() as folder, (Path(folder) / "log").open("w+b") as log:
        with server(log) as (url, pid), ThreadPoolExecutor(visitors) as pool:
            verify(Visitor(url), Tally())  # waits for the models
            deadline = time.monotonic() + seconds
            visits = [pool.submit(visit, url, tally, deadline, pause, None if i else debate) for i in range(visitors)]
            while time.monotonic() < deadline:
                tally.megabytes.append(resident_megabytes(pid))
                time.sleep(1)
            for finished in visits:
                finished.result()
        log.seek(0)
        if SECRET.encode() in log.read():
            tally.faults.append("A visitor's text is in the server's log.")
    return tally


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
    return [*dict.fromkeys(tally.faults), *(fault for fault, failed in checks.items() if failed)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--pause", type=float, default=10, help="a visitor's mean seconds between checks")
    parser.add_argument("--debate", type=Path, help="a transcript (default: the page's example, 95 times over)")
    options = parser.parse_args()
    example = "\n\n".join([EXAMPLES["scan"][0]["text"]] * 95)
    debate = options.debate.read_text(encoding="utf-8") if options.debate else example
    sys.exit("\n".join(report(run(options.visitors, options.seconds, options.pause, debate))) or None)


if __name__ == "__main__":
    main()
