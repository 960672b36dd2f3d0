import base64
import json
import re
import time
from contextlib import ExitStack
from itertools import islice

import gradio as gr
import psutil
import pytest
from driving import CLOSED, DEBATE, MILL, PATIENCE, REPORT, Server
from gradio_client import Client
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

from factcheck import InputError
from factcheck.ui.endpoints import Lane, _by_name
from factcheck.ui.server import DEFAULT_QUEUE, serve
from factcheck.ui.settings import MAX_REQUEST_BYTES

ENDLESS = " ".join(f"Taxes in town {n} rose by {n % 40} percent last year." for n in range(8_000))


@pytest.fixture(scope="module")
def client(server):
    client = Client(server.url, verbose=False, analytics_enabled=False)
    yield client
    client.close()


def assert_same(got, expected):
    """The same JSON, with numbers equal to within rounding."""
    if isinstance(expected, dict):
        assert list(got) == list(expected)
        assert_same(list(got.values()), list(expected.values()))
    elif isinstance(expected, list):
        for pair in zip(got, expected, strict=True):
            assert_same(*pair)
    else:
        assert got == (pytest.approx(expected, abs=0.03) if isinstance(expected, float) else expected)


def wait_until(condition, tries=PATIENCE * 2):
    for _ in range(tries):
        if condition():
            return
        time.sleep(0.5)
    raise AssertionError("It never happened.")


def test_the_endpoints_give_the_json_of_the_methods(client, checker):
    arguments = {
        "claim": "It closed in 1950.",
        "sources": [MILL],
        "context": "The mill was old.",
        "k": 3,
        "stance": True,
    }
    assert_same(client.predict(**arguments, api_name="/verify"), checker.verify(**arguments).to_dict())
    arguments = {"text": DEBATE, "sources": [REPORT], "threshold": 0.6, "k": 2}
    assert_same(client.predict(**arguments, api_name="/scan"), checker.scan(**arguments).to_dict())


def test_only_the_documented_endpoints_are_public(server):
    info = server.http.get("/gradio_api/info").json()
    assert (set(info["named_endpoints"]), info["unnamed_endpoints"]) == ({"/verify", "/scan", "/review"}, {})
    assert server.http.post("/gradio_api/run/verify", json={"data": ["A claim."]}).status_code == 404  # skips the queue
    assert server.http.post("/gradio_api/upload", files={"files": ("a.txt", b"text")}).status_code == 404
    assert server.http.get(f"/gradio_api/file={server.log}").status_code == 404
    assert server.http.get("/monitoring").status_code == 403
    assert server.http.get("/config").json()["analytics_enabled"] is False


def test_it_listens_on_loopback_only(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_a_source_is_never_a_path(client, server, tmp_path):
    (tmp_path / "mill.txt").write_text(CLOSED)
    path = str(tmp_path / "mill.txt")
    assert "1974" not in str(client.predict(claim="The mill closed.", sources=[path], api_name="/verify")["evidence"])
    table = base64.b64encode(b"claim\nA claim.").decode()
    assert server.call("read_table", name=str(tmp_path / "out.csv"), data=table)[0]["rows"][0]["claim"] == "A claim."
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("/verify", {"claim": "…"}, "no words"),
        ("/verify", {"claim": "Quillmere", "reader": "fast"}, "Choose from: joint, "),
        ("/verify", {"claim": "Quillmere", "k": "Quillmere"}, "k: Input should be a valid integer"),
        ("/verify", {"claim": "Quillmere", "sources": [7]}, "sources"),
        ("/scan", {"text": "Quillmere", "threshold": 7}, "from 0 to 1"),
        ("/scan", {"text": "Quillmere", "k": 99}, "from 1 to 20"),
    ],
)
def test_bad_arguments_are_named_and_not_logged(client, server, name, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(**arguments, api_name=name)
    assert "Quillmere" not in server.log.read_text()


def post(server, path, body):
    """What a public endpoint answers to a plain HTTP client: an error, or a list that holds the result."""
    joined = server.http.post(f"/gradio_api/call/{path}", json=body)
    if joined.is_client_error:
        return joined.json()
    answer = server.http.get(f"/gradio_api/call/{path}/{joined.json()['event_id']}")
    return json.loads(answer.text.strip().rpartition("data: ")[2])


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("verify", {"data": []}, "`claim` is missing"),
        ("verify", {"data": ["Quillmere"] * 40}, "The arguments are: claim, sources"),
        ("v2/verify", {"claim": "Quillmere", "sorces": "Quillmere"}, "`sorces` is not"),
        ("v2/scan", {"sources": "Quillmere"}, "required argument: text"),
        ("v2/check", {"claim": "Quillmere"}, "no such endpoint"),
    ],
)
def test_a_wrong_call_names_the_argument_and_logs_no_text(server, path, body, message):
    assert message in post(server, path, body)["error"]
    assert "Quillmere" not in server.log.read_text()


def test_values_that_are_left_off_the_end_take_their_defaults(server):
    assert post(server, "verify", {"data": ["The mill closed in 1950.", CLOSED]})[0]["verdict"] == "refuted"


def test_refused_requests_are_not_kept(server):
    def refuse(times):
        for _ in range(times):
            assert "limit" in post(server, "verify", {"data": ["A claim.", "a " * 9_500_000]})["error"]

    process = psutil.Process(server.process.pid)
    wait_until(lambda: not server.http.get("/gradio_api/page/notices").json()["starting"])
    before = process.memory_info().rss
    refuse(30)  # kept, they would take over 1,100 MB
    wait_until(lambda: refuse(1) or process.memory_info().rss < before + 550e6, tries=20)


def test_an_unexpected_error_is_logged_without_its_text(caplog):
    def fails(text: str):
        raise KeyError(text)

    with pytest.raises(gr.Error, match="KeyError") as shown:
        _by_name(fails)({"text": "Quillmere"})
    assert not shown.value.print_exception
    assert "KeyError" in caplog.text
    assert "Quillmere" not in caplog.text


def test_an_oversized_request_is_refused(server):
    assert server.join("verify", claim="a" * MAX_REQUEST_BYTES).status_code == 413


def start_scans(server, stack):
    """Fills the lane of long calls with public scans, which have no steps that a caller sees."""
    for _ in range(Lane.LONG.value[1]):
        event = server.http.post("/gradio_api/call/scan", json={"data": [ENDLESS]}).json()["event_id"]
        stack.enter_context(server.http.stream("GET", f"/gradio_api/call/scan/{event}"))
    wait_until(lambda: waiting(server) == 0)


def waiting(server):
    return server.http.get("/gradio_api/queue/status").json()["queue_size"]


def test_scans_hold_up_no_verification_and_end_when_their_callers_leave(server, visit):
    user = visit("Verify")
    with ExitStack() as stack:
        start_scans(server, stack)
        assert server.call("verify", claim="The mill closed in 1950.", sources=[{"text": CLOSED}])[0]["verdict"]
        queued = [server.join("scan", text={"text": CLOSED}) for _ in range(DEFAULT_QUEUE + 1)]
        assert [joined.status_code for joined in queued] == [200] * DEFAULT_QUEUE + [503]  # no scan has ended
        user.verify("The mill closed in 1950.", CLOSED)
        expect(user.find(".fc-error")).to_contain_text("The queue is full")
    with server.listen("scan", queued[-2]) as response:
        assert "event: complete" in islice(response.iter_lines(), PATIENCE // 5)  # a heartbeat is 3 lines in 15 s
    user.button("Check the claim").click()
    user.expect_verdict("refuted")


def test_a_wait_for_wikipedia_is_shown(visit):
    user = visit("Verify")
    user.field("Claim").fill("Harlow Mill was rushed into closing in 1950.")  # the wiki asks for a wait at "rushed"
    user.button("Find sources on Wikipedia").click()
    expect(user.page.locator(".fc-notices")).to_contain_text(re.compile(r"Wikipedia limits .* Waiting \d s"))
    expect(user.page.locator(".fc-notices")).to_be_empty()
    expect(user.find(".fc-evidence > div > .fc-verdict")).to_be_visible()


def test_a_login_guards_the_page_and_a_missing_model_is_explained(visit, tmp_path):
    no_models = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    with Server(tmp_path, FACTCHECK_LOGIN="editor:pass:word", **no_models) as server:
        assert server.join("verify", claim="A claim.").status_code == 401
        assert server.http.post("/gradio_api/call/verify", json={"data": ["A claim."]}).status_code == 401
        user = visit(url=server.url)
        user.page.get_by_label("username").fill("editor")
        user.page.get_by_label("password").fill("pass:word")
        user.page.keyboard.press("Enter")
        user.open("Verify")
        user.verify("The mill closed in 1950.", CLOSED)
        expect(user.find(".fc-error")).to_contain_text(re.compile("download", re.IGNORECASE))
        expect(user.field("Source")).to_have_value(CLOSED)
        assert [database["name"] for database in user.page.evaluate("indexedDB.databases()")] == ["factcheck:editor"]


@pytest.mark.parametrize(("name", "value"), [("FACTCHECK_LOGIN", "editor"), ("FACTCHECK_QUEUE", "0")])
def test_a_malformed_setting_stops_the_start(checker, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name):
        serve(checker)


@pytest.mark.parametrize("port", [99999, -1])
def test_a_port_that_cannot_be_is_named(checker, port):
    with pytest.raises(InputError, match=f"The port is {port}"):
        serve(checker, port=port)
