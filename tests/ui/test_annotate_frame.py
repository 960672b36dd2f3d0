"""The page inside another site's, as the Hub shows a Space."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from annotating import OLD_EXPORT, OLD_STORE, cut_to
from driving import PATIENCE, json_lines
from firefox import firefox, until
from playwright.sync_api import expect

SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads allow-popups allow-popups-to-escape-sandbox"
CLAIM = "Unemployment rose by 4% last year."

# Playwright switches off the partition that gives a frame a database of its own.
PARTITION = """if (top !== self) {
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (name, version) => open(`framed ${name}`, version);
}"""


@pytest.fixture(scope="module")
def hub(server):
    """Its address is another site than the server's, and its opener policy is the Hub's."""

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.end_headers()
            frame = f'<iframe src="{server.url}{self.path}" sandbox="{SANDBOX}" width="1200" height="700"></iframe>'
            self.wfile.write(frame.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://localhost:{host.server_port}"
        host.shutdown()


def test_a_frame_takes_no_answers_and_hands_over_what_it_holds(chromium, hub, tmp_path):
    (tmp_path / "Default").mkdir()
    allow_frames = '{"profile": {"cookie_controls_mode": 0, "block_third_party_cookies": false}}'
    (tmp_path / "Default" / "Preferences").write_text(allow_frames)  # their storage, which Debian's build blocks
    with chromium(tmp_path) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(PARTITION)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error.stack))
        page = context.new_page()
        page.goto(f"{hub}/gradio_api/page/icon.svg")
        page.frames[1].evaluate(OLD_STORE)
        page.goto(hub)
        frame = page.frame_locator("iframe")
        frame.locator("#verify .fc-examples").wait_for(state="attached")
        frame.get_by_role("tab", name="Annotate").click()
        with context.expect_page() as opened:
            frame.get_by_role("button", name="Open Annotate").click()
        expect(frame.locator("#annotate")).to_contain_text("now in the other tab")
        assert frame.locator(".fc-answer").count() == 0

        direct = opened.value
        expect(direct.locator("#annotate")).to_contain_text("9 answers imported")
        direct.reload()
        expect(direct.locator("[data-figure=answered]")).to_contain_text("4 of 6")
        with direct.expect_download() as started:
            direct.get_by_label("Whose answers to export").select_option("mine")
            direct.get_by_role("button", name="Export JSON Lines").click()
        *lines, _ = json_lines(started.value.path().read_text(encoding="utf-8"))
        assert cut_to(lines, OLD_EXPORT[:-1]) == OLD_EXPORT[:-1]
        assert errors == []


def test_firefox_with_a_frames_storage_blocked_verifies_and_hands_over_the_queue(hub, tmp_path):
    with firefox(tmp_path, {"network.cookie.cookieBehavior": 1}) as browser:
        (first,) = browser.tabs()
        browser.send("browsingContext.navigate", context=first["context"], url=hub, wait="complete")
        (frame,) = browser.tabs()[0]["children"]
        assert browser.run(frame, "try { indexedDB.open('any') } catch (error) { error.name }") == "SecurityError"
        until(lambda: browser.run(frame, "Boolean(document.querySelector('#verify .fc-examples'))"))
        box = "document.querySelector('#verify textarea')"
        browser.run(frame, f"{box}.value = '{CLAIM}'; {box}.dispatchEvent(new Event('input', {{bubbles: true}}))")
        for label in ["Check the claim", "Send to Annotate", "Open Annotate"]:
            browser.click(frame, label)
        browser.wait_for_text(frame, "now in the other tab")

        direct = browser.tabs()[1]
        browser.wait_for_text(direct, "1 item waiting")
        name = "document.querySelector('#annotate input[list]')"
        browser.run(direct, f"{name}.value = 'first'; {name}.dispatchEvent(new Event('change'))")
        browser.wait_for_text(direct, CLAIM)
        browser.click(direct, "Worth it")
        browser.run(direct, "import('./gradio_api/page/js/annotate/store.js').then(({ store }) => store.saved)")
        browser.send("browsingContext.reload", context=direct["context"], wait="complete")
        browser.wait_for_text(direct, "All done: 1 item")
