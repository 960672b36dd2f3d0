"""Time each feature through Python, the command line, HTTP and the page. Run it on an idle machine, with Chromium."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gradio_client import Client
from playwright.sync_api import Page, sync_playwright

from factcheck import FactChecker, run_batch
from train import command
from train.benchmark import sources
from train.load import server

# Playwright's own fill types line by line, which takes minutes on a long text.
PASTE = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })); }"


@dataclass(frozen=True)
class Job:
    kind: str  # verify, scan, review or batch
    text: str  # the claim, the text to scan, or a table as JSON Lines
    source: str = ""


def jobs(data: Path, seed: int) -> dict[str, Job]:
    debate = (data / "samples/en_2016-09-26_clinton_trump.txt").read_text(encoding="utf-8")
    short, long = sources(data, 1000, seed), sources(data, 75_000, seed)

    def table(rows: int) -> Job:
        pairs = (next(short) for _ in range(rows))
        return Job("batch", "".join(json.dumps({"claim": claim, "sources": [text]}) + "\n" for claim, text in pairs))

    return {
        "Verify, 1,000 words": Job("verify", *next(short)),
        "Verify, 75,000 words": Job("verify", *next(long)),
        "Scan, 500 words": Job("scan", debate[:3000]),
        "Scan, a debate": Job("scan", debate),
        "Scan, 3,000 words, against 75,000": Job("scan", debate[:18_000], next(long)[1]),
        "Review, 500 words, against 1,000": Job("review", debate[:3000], next(short)[1]),
        "Batch, 5 rows": table(5),
        "Batch, 40 rows": table(40),
    }


def in_python(checker: FactChecker, job: Job, folder: Path) -> None:
    if job.kind == "batch":
        run_batch(checker, folder / "table.jsonl", folder / "python.jsonl")
    else:
        getattr(checker, job.kind)(job.text, [job.source])


def on_command_line(job: Job, folder: Path) -> None:
    arguments = {
        "verify": [job.text, "source.txt"],
        "scan": ["text.txt", *["--source", "source.txt"] * bool(job.source)],
        "review": ["text.txt", "--source", "source.txt"],
        "batch": ["table.jsonl", "--output", "command.jsonl"],
    }
    run = [sys.executable, "-m", "factcheck", job.kind, *arguments[job.kind]]
    subprocess.run(run, cwd=folder, check=True, capture_output=True)


def on_page(page: Page, job: Job, folder: Path) -> float:
    """Seconds from the click until the verdict, or every result, is shown."""
    page.reload()
    page.locator("#verify .fc-examples").wait_for(state="attached")
    page.get_by_role("tab", name=job.kind.title()).click()
    tab = page.locator(f"#{job.kind}")
    if job.kind == "batch":
        tab.get_by_label("Choose a table").set_input_files(folder / "table.jsonl")
    else:
        for box, text in enumerate([job.text, job.source]):
            tab.locator("textarea").nth(box).evaluate(PASTE, text)

    def work() -> None:
        tab.locator("button.primary").click()
        tab.locator(".fc-verdict" if job.kind == "verify" else ".fc-master").first.wait_for()
        if job.kind != "verify":
            # By class: finding a button by its role walks every sentence, and would take the models' CPU.
            tab.locator(".fc-busy button").wait_for(state="detached")

    return seconds(work)


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def measure(job: Job, checker: FactChecker, client: Client, page: Page) -> list[float | str]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in {"text.txt": job.text, "table.jsonl": job.text, "source.txt": job.source}.items():
            (folder / file).write_text(text, encoding="utf-8")
        unseen = job.source and f"{job.source}\n"  # the page and HTTP share the server's cache of sources
        return [
            seconds(in_python, checker, job, folder),
            seconds(on_command_line, job, folder),
            "" if job.kind == "batch" else seconds(client.predict, job.text, [job.source], api_name=f"/{job.kind}"),
            on_page(page, replace(job, source=unseen), folder),
        ]


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    checker = FactChecker.load().preload()
    with server(subprocess.DEVNULL) as (url, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(180_000)
        page.goto(url)
        client = Client(url, verbose=False, analytics_enabled=False, httpx_kwargs={"trust_env": False})
        measure(Job("verify", *next(sources(options.data, 500, options.seed))), checker, client, page)  # to warm up
        rows = []
        for name, job in jobs(options.data, options.seed).items():
            rows.append([name, *measure(job, checker, client, page)])
            print(*rows[-1], file=sys.stderr)
    command.print_table(["Seconds", "Python", "Command line", "HTTP", "Page"], rows)


if __name__ == "__main__":
    command.run(main)
