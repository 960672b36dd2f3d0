import csv
import io
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from factcheck import FactChecker, Source
from factcheck.cli import _parse, main

CLAIM = "The mill closed in 1950."
SOURCE = "The mill opened in 1871. It closed in 1962."
DEBATE = (
    "RUIZ: Good evening.\n\nLEE: The mill closed in 1950, and 400 people lost their jobs. (APPLAUSE)\n\nRUIZ: Thanks."
)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mill.txt").write_text(SOURCE)
    (tmp_path / "debate.txt").write_text(DEBATE)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(arguments), *capsys.readouterr()

    return run


@pytest.fixture
def loaded(checker, monkeypatch):
    """Commands get the session's real checker, so that each test does not load the models again."""
    monkeypatch.setattr(FactChecker, "load", lambda library: checker)
    return checker


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True, **options)


def test_help_imports_no_heavy_library():
    result = python("-X", "importtime", "-m", "factcheck", "--help")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "verify" in result.stdout
    assert "argparse" in imported
    assert not imported & {"torch", "spacy", "gradio", "numpy"}


def test_a_new_process_prints_only_json():
    result = json.loads(python("-m", "factcheck", "verify", CLAIM, "-", "--json", input=SOURCE).stdout)
    assert (result["verdict"], result["sources"][0]["name"]) == ("refuted", "standard input")


def test_options_give_the_same_json_as_python(run, loaded):
    options = {"language": "en", "retriever": "levenshtein", "reader": "paper", "k": 1, "context": "Ana Ruiz: Hello."}
    _, out, _ = run("verify", CLAIM, "mill.txt", "--json", "--stance", *(f"--{k}={v}" for k, v in options.items()))
    assert json.loads(out) == loaded.verify(CLAIM, [Source.from_file("mill.txt")], stance=True, **options).to_dict()


def test_sources_may_follow_an_option(run, loaded):
    _, out, _ = run("verify", CLAIM, "--json", "mill.txt")
    assert json.loads(out)["sources"][0]["name"] == "mill.txt"


def test_verify_in_words(run, loaded):
    status, out, _ = run("verify", CLAIM, "mill.txt")
    assert status == 0
    assert "Verdict: REFUTED" in out
    assert "It closed in 1962." in out


@pytest.mark.parametrize("command", [["verify", f"{CLAIM}\x1b[2J\x9b", "-"], ["scan", "-", "--threshold", "0"]])
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_text_cannot_control_the_terminal(run, loaded, command, form):
    _, out, _ = run(*command, *form, stdin="The mill \x1b]0;title\x07 closed in 1962 \x9b\u202e.")
    assert "closed in 1962" in out
    assert not set(out) & set("\x1b\x07\x9b\u202e")


def test_scan_as_json_and_as_csv(run, loaded):
    arguments = ("scan", "debate.txt", "--source", "mill.txt", "--threshold", "0")
    scan = json.loads(run(*arguments, "--json")[1])
    assert scan == loaded.scan(DEBATE, [Source.from_file("mill.txt")], threshold=0).to_dict()
    rows = csv.DictReader(io.StringIO(run(*arguments, "--csv")[1].removeprefix("\ufeff")))
    assert [(row["speaker"], row["text"], row["verdict"]) for row in rows] == [
        (sentence["speaker"], sentence["text"], sentence["verdict"]) for sentence in scan["sentences"]
    ]


def test_wikipedia_is_cited(run, loaded, monkeypatch):
    if not (port := os.environ.get("FACTCHECK_TEST_WIKI_PORT")):
        pytest.skip("No MediaWiki: see docs/web.md.")
    monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{port}/{{language}}/api.php")
    monkeypatch.setenv("FACTCHECK_CONTACT", "desk@example.org")
    claim = "Harlow Mill closed in 1950."
    verified = json.loads(run("verify", claim, "--wikipedia", "--json")[1])
    [scanned] = json.loads(run("scan", "-", "--wikipedia", "--threshold=0", "--json", stdin=claim)[1])["sentences"]
    for result in (verified, scanned):
        assert result["verdict"] == "refuted"
        assert result["sources"][0]["url"].endswith("/Harlow_Mill")


def test_a_strict_review_fails_on_a_problem(run, loaded, tmp_path):
    arguments = ("review", "-", "--source", "mill.txt", "--reader=quick")
    draft = f"Hello!\n\n{CLAIM}"
    status, out, _ = run(*arguments, "--strict", "--report=out.html", stdin=draft)
    assert status == 3
    assert all(words in out for words in ("ine 3", "1950", "It closed in 1962."))
    assert "It closed in 1962." in (tmp_path / "out.html").read_text(encoding="utf-8")
    status, out, _ = run(*arguments, "--json", stdin=draft)
    assert (status, json.loads(out)) == (
        0,
        loaded.review(draft, Source.from_file("mill.txt"), reader="quick").to_dict(),
    )
    assert run(*arguments, "--strict", stdin="The mill opened in 1871.")[0] == 0


def test_a_failed_lookup_keeps_the_scan(run, loaded, monkeypatch):
    asked = []

    class Broken(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Broken) as wiki:
        Thread(target=wiki.serve_forever, daemon=True).start()
        monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{wiki.server_port}/api.php")
        monkeypatch.setenv("FACTCHECK_CONTACT", "desk@example.org")
        text = " ".join(f"Harlow Mill closed in {year}." for year in range(1950, 1955))
        options = ("--wikipedia", "--threshold=0", "--reader=quick", "--json")
        status, out, err = run("scan", "-", "--source", "mill.txt", *options, stdin=text)
        wiki.shutdown()
    assert [sentence["sources"][0]["name"] for sentence in json.loads(out)["sentences"]] == ["mill.txt"] * 5
    assert (status, len(asked)) == (1, 3)
    assert "Wikipedia was not read for 5 of the claims" in err


@pytest.mark.parametrize(
    "arguments",
    [
        "debate.txt --source mill.txt other.txt",
        "debate.txt --source mill.txt --source other.txt",
        "--source mill.txt other.txt debate.txt",
        "--source mill.txt debate.txt --source other.txt",
    ],
)
def test_the_text_is_told_from_its_sources(arguments):
    parsed = _parse(["scan", *arguments.split()])
    assert (parsed.file, parsed.sources) == ("debate.txt", ["mill.txt", "other.txt"])


@pytest.mark.parametrize("command", [["verify", CLAIM, "mill.txt"], ["scan", "debate.txt", "--source", "mill.txt"]])
def test_a_report_is_written_beside_the_output(run, loaded, tmp_path, command):
    _, out, _ = run(*command, "--reader=quick", "--report", "out.html", "--json")
    assert json.loads(out)["language"] == "en"
    assert "It closed in 1962." in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_report_never_overwrites_an_input(run, tmp_path):
    (tmp_path / "page.html").write_text(SOURCE)
    status, _, err = run("verify", CLAIM, "page.html", "--report", str(tmp_path / "page.html"))
    assert (status, (tmp_path / "page.html").read_text()) == (1, SOURCE)
    assert "overwrite" in err


def test_batch_reports_its_rows_and_resumes(run, loaded, tmp_path):
    (tmp_path / "claims.jsonl").write_text(json.dumps({"id": 7, "claim": CLAIM, "sources": [SOURCE]}) + "\nbroken\n")
    status, out, err = run("batch", "claims.jsonl", "--output", "out.jsonl")
    assert (status, out) == (0, "")
    assert "2 rows are in out.jsonl. In this run, 1 had an error" in err
    assert "Resuming after row 2 of 2" in run("batch", "claims.jsonl", "--output", "out.jsonl")[2]
    good, bad = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (good["id"], good["verdict"], bad["status"], bad["row"]) == (7, "refuted", "error", 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", CLAIM, "absent\x1b\n.txt", "--json"], "No such file"),
        (["verify", CLAIM, "-", "-"], "only once"),
        (["verify", "?!", "mill.txt"], "claim"),
        (["scan", "-"], "standard input is empty"),
        (["batch", "mill.txt", "--output", "out.jsonl"], 'no "claim" column'),
    ],
)
def test_an_error_is_one_line(run, loaded, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert "\x1b" not in err


@pytest.mark.parametrize(
    "option",
    ["--k=0", "--k=21", "--threshold=1.5", "--threshold=nan", "--language=fr", "--report=a.txt", "--report=no/a.html"],
)
def test_a_bad_option_is_a_usage_error(run, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        run("scan", "debate.txt", option)
    assert option.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]
