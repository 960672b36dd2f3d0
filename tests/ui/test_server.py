import base64
import re
from contextlib import ExitStack

import psutil
import pytest
from driving import CLOSED, DEBATE, MILL, REPORT, Server
from gradio_client import Client
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

from factcheck import InputError
from factcheck.ui.endpoints import Lane
from factcheck.ui.server import DEFAULT_QUEUE, serve
from factcheck.ui.settings import MAX_REQUEST_BYTES

ENDLESS = {"text": {"text": "\n\n".join([DEBATE] * 1200)}, "start": 0}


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
    assert (set(info["named_endpoints"]), info["unnamed_endpoints"]) == ({"/verify", "/scan"}, {})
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
        ("/verify", {"claim": "Quillmere", "reader": "fast"}, "Choose from: joint, paper"),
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


def test_an_unexpected_error_is_logged_without_its_text(server):
    failure = server.call("to_csv", rows=[{"probabilities": "Quillmere"}], header=True, results=True)
    assert "AttributeError" in failure["error"]
    assert "AttributeError" in server.log.read_text()
    assert "Quillmere" not in server.log.read_text()


def test_an_oversized_request_is_refused(server):
    assert server.join("verify", claim="a" * MAX_REQUEST_BYTES).status_code == 413


def start_scan(server, stack):
    """Gives the lines that are still to come, once its first results have."""
    lines = stack.enter_context(server.listen("score", server.join("score", **ENDLESS))).iter_lines()
    assert "event: generating" in lines
    return lines


def test_a_verification_does_not_wait_for_a_scan(server):
    with ExitStack() as stack:
        lines = start_scan(server, stack)
        assert server.call("verify", claim="The mill closed in 1950.", sources=[{"text": CLOSED}])[0]["verdict"]
        # The scan had not ended: it still holds its place, and the others fill the rest of the lane.
        others = [start_scan(server, stack) for _ in range(Lane.LONG.value[1] - 1)]
        server.join("score", text={"text": CLOSED}, start=0)
        assert server.http.get("/gradio_api/queue/status").json()["queue_size"] == 1
        assert all("event: generating" in scan for scan in [lines, *others])


def test_a_full_queue_says_so_and_stopping_frees_it(server, visit):
    user = visit("Verify")
    with ExitStack() as stack:
        _running = [start_scan(server, stack) for _ in range(Lane.LONG.value[1])]
        waiting = [server.join("score", text={"text": CLOSED}, start=0) for _ in range(DEFAULT_QUEUE + 1)]
        assert [joined.status_code for joined in waiting] == [200] * DEFAULT_QUEUE + [503]
        user.verify("The mill closed in 1950.", CLOSED)
        expect(user.find(".fc-error")).to_contain_text("The queue is full")
    with server.listen("score", waiting[-2]) as response:
        assert "event: complete" in response.iter_lines()
    user.button("Check the claim").click()
    user.expect_verdict("refuted")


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
