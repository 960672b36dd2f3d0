"""Runs the real server, and drives its page as a user would."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
from playwright.sync_api import expect

from factcheck.paths import ASSETS

PATIENCE = 180  # seconds; a bound on a hang, never a measure of speed
EXAMPLES = json.loads((ASSETS / "examples.json").read_text(encoding="utf-8"))
MILL = EXAMPLES["verify"][0]["source"]
DEBATE, REPORT = EXAMPLES["scan"][0]["text"], EXAMPLES["scan"][0]["source"]
CLOSED = "Orders fell after the war, and the mill finally closed in 1974."
MARKUP = '<img src=x onerror="window.ran=1"><a href="https://example.org">link</a> ${window.ran=1} {{7}} &lt;'


class Server:
    """`python app.py`, with a folder of its own as its only disk for temporary files."""

    def __init__(self, folder, **settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url, self.disk, self.log = f"http://127.0.0.1:{self.port}", folder / "disk", folder / "log"
        self.settings = {"GRADIO_SERVER_PORT": str(self.port), "TMPDIR": str(self.disk), **settings}
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.disk.mkdir()
        with self.log.open("a") as log:
            command = [sys.executable, "-u", ASSETS.parent / "app.py"]
            self.process = subprocess.Popen(
                command, cwd=self.disk, env=os.environ | self.settings, stdout=log, stderr=log
            )
        while self.process.poll() is None:
            try:
                self.http.get("/gradio_api/startup-events")
                return self
            except httpx.TransportError:
                time.sleep(0.3)
        raise AssertionError(self.log.read_text())

    def stop(self):
        """Ends it at once and wipes its disk, as a Space's restart does."""
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.disk)

    def join(self, name, /, **arguments):
        """Queues one of the page's calls."""
        return self.http.post(f"/gradio_api/call/page_{name}", json={"data": [arguments]})

    def listen(self, name, joined):
        """A queued call's open response."""
        return self.http.stream("GET", f"/gradio_api/call/page_{name}/{joined.json()['event_id']}")

    def call(self, name, /, **arguments):
        with self.listen(name, self.join(name, **arguments)) as response:
            return json.loads(response.read().decode().strip().rpartition("data: ")[2])


class Visit:
    def __init__(self, page, url, tab):
        self.page, self.url, self.errors, self.requests = page, url, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url)
        self.tab = page.locator("#verify")
        if tab:
            self.open(tab)

    def open(self, name):
        self.page.locator("#verify .fc-examples").wait_for(state="attached")  # the scripts have loaded
        self.page.get_by_role("tab", name=name).click()
        self.tab = self.page.locator(f"#{name.lower()}")

    def find(self, selector, text=None):
        return self.tab.locator(selector, has_text=text)

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.tab.get_by_label(label, exact=True)

    def choose(self, label, option):
        self.field(label).click()
        self.page.get_by_role("option", name=option).click()

    def upload(self, label, **files):
        """`files` maps names, with _ for the dot, to contents."""
        chosen = [
            {"name": name.replace("_", "."), "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
            for name, data in files.items()
        ]
        self.field(label).set_input_files(chosen)

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return Path(started.value.path()).read_bytes().decode()

    def settle(self):
        expect(self.find(".fc-busy")).to_have_count(0)

    def verify(self, claim, source=""):
        self.field("Claim").fill(claim)
        self.field("Source").fill(source)
        self.button("Check the claim").click()

    def result(self):
        return json.loads(self.download("Download JSON"))

    def expect_verdict(self, verdict):
        expect(self.find(".fc-evidence > div > .fc-verdict")).to_have_attribute("data-verdict", verdict)

    def gap(self, button, selector):
        """How far below a button something is shown, in pixels. It must be in the same column."""
        self.find(selector).wait_for()
        above, below = self.button(button).bounding_box(), self.find(selector).bounding_box()
        assert below["x"] < above["x"] + above["width"]
        return below["y"] - above["y"] - above["height"]

    def calls(self):
        """The names of the server calls made so far."""
        return [url.rpartition("page_")[2] for url in self.requests if "/" not in url.rpartition("page_")[2]]

    def click_point(self, point):
        """Plotly takes clicks on a layer above its marks, and only after a hover."""
        self.page.wait_for_timeout(400)  # or it is taken as a double click
        point.hover(force=True)
        self.page.locator(".hovertext").wait_for()
        self.page.mouse.down()
        self.page.mouse.up()


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def as_json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)
