"""Debian's Firefox, driven over WebDriver BiDi. Playwright can only drive a build of its own."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from driving import PATIENCE
from websockets.sync.client import connect


@contextmanager
def firefox(profile, preferences):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH.")
    preferences = {"network.proxy.type": 0, **preferences}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    log = profile / "log"
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def until(attempt):
    deadline = time.monotonic() + PATIENCE
    while not (found := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def tabs(self):
        return self.send("browsingContext.getTree")["contexts"]

    def run(self, context, script):
        """As if in answer to a click, so that it may open a tab. Gives None if the script fails."""
        target = {"context": context["context"]}
        found = self.send("script.evaluate", expression=script, target=target, awaitPromise=True, userActivation=True)
        return found.get("result", {}).get("value")

    def wait_for_text(self, context, text):
        until(lambda: text in (self.run(context, "document.body.innerText") or ""))

    def click(self, context, label):
        shown = "[...document.querySelectorAll('button')].filter((button) => button.checkVisibility())"
        found = f"{shown}.findLast((button) => button.textContent.trim().endsWith({json.dumps(label)}))"
        until(lambda: self.run(context, f"({found}.click(), true)"))
