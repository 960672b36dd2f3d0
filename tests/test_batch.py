import csv
import io
import json
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import openpyxl
import pytest

from factcheck import FactChecker, InputError, check_rows, read_rows, run_batch
from factcheck.batch.journal import resume
from factcheck.batch.rows import Row
from factcheck.spreadsheet import to_csv, to_xlsx

SOURCE = "The mill opened in 1871. It closed in 1962."
TABLE = f"""id,claim,source,Verdict,2021
a,The mill closed in 1962.,{SOURCE},true,007
b,?!,,unsure,4.5
=c,The mill closed in 1950.,{SOURCE},=false
"""
RECORDS = [b'{"id": 1}\n', b'"two\r\nlines",' + b"x" * 80 + b"\r\n", b'{"id": 3}\n']


@pytest.fixture
def table(tmp_path):
    (tmp_path / "claims.csv").write_text(TABLE)
    return tmp_path / "claims.csv"


def finish(path, job="job"):
    with resume(path, job) as file:
        for record in RECORDS[file.records :]:
            file.append(record)


def test_a_row_gives_the_json_of_verify_and_a_bad_row_its_error(checker):
    rows = [Row(id=1, claim="?!"), Row(id=2, error="Row 3: bad."), Row(id=3, claim="It closed.", sources=(SOURCE,))]
    first, second, third = check_rows(checker, rows, k=1)
    place = {"sheet": None, "row": None, "columns": {}}
    assert (first["claim"], first["status"], first.keys()) == ("?!", "error", second.keys())
    assert second == {"id": 2, "claim": "", "status": "error", "error": "Row 3: bad.", **place}
    assert third == {"id": 3, "status": "checked", **place, **checker.verify("It closed.", [SOURCE], k=1).to_dict()}


def test_rows_checked_together_as_on_a_gpu_give_what_they_give_alone(checker):
    claims = ["It closed in 1962.", "El molino abrió en 1871.", "It closed in 1950.", "Taxes rose.", "?!", "It opened."]
    rows = [Row(id=n, claim=claim, sources=(SOURCE,) * (n != 3)) for n, claim in enumerate(claims)]

    def outcomes(at_once):
        other = FactChecker(checker.models)
        other.claims_at_once = at_once
        return [(r["id"], r.get("claim"), r.get("verdict"), r.get("error")) for r in check_rows(other, rows)]

    assert outcomes(4) == outcomes(1)
    assert [verdict for _, _, verdict, _ in outcomes(4)][:5] == ["supported", "supported", "refuted", None, None]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.html"])
def test_a_stopped_batch_resumes_with_no_row_lost_or_doubled(checker, table, name):
    whole, stopped = table.with_name(f"whole-{name}"), table.with_name(name)
    run_batch(checker, table, whole)

    def stop(done, total, result):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_batch(checker, table, stopped, progress=stop)
    seen = []
    run_batch(checker, table, stopped, progress=lambda done, total, result: seen.append((done, total)))
    assert seen == [(1, 3), (2, 3), (3, 3)]
    assert stopped.read_bytes() == whole.read_bytes()


def test_csv_has_a_row_for_each_claim_with_its_evidence(checker, table):
    run_batch(checker, table, output := table.with_name("out.csv"))
    rows = list(csv.DictReader(io.StringIO(output.read_text("utf-8-sig"))))
    assert [(row["id"], row["verdict"], bool(row["error"])) for row in rows] == [
        ("a", "supported", False),
        ("b", "", True),
        ("'=c", "refuted", False),
    ]
    assert rows[0]["evidence"] in SOURCE
    assert [rows[1][name] for name in ("claim", "row", "Verdict (input)", "2021")] == ["?!", "3", "unsure", "4.5"]
    assert rows[1]["error"].startswith("Row 3: The claim has no words")


def test_a_workbook_is_written_whole_and_never_over_another(checker, table):
    run_batch(checker, table, output := table.with_name("out.xlsx"), reader="quick")
    header, *rows = openpyxl.load_workbook(output, data_only=True).active.values
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert columns["id"] == ("a", "b", "=c")
    assert columns[2021] == ("007", 4.5, None)
    assert columns["verdict"] == ("supported", None, "refuted")
    assert [path.name for path in table.parent.glob("out*")] == ["out.xlsx"]
    written = output.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        run_batch(checker, table, output, reader="quick")
    assert output.read_bytes() == written


def test_a_workbook_holds_no_formula_and_rounds_no_number():
    values = ["=1+1", "#N/A", "a\x00b", 1234567890123456789, "1.50", 0.25, True, "x" * 40_000]
    _, cells = openpyxl.load_workbook(io.BytesIO(to_xlsx([list("abcdefgh"), values]))).active.rows
    assert [cell.value for cell in cells[:7]] == ["=1+1", "#N/A", "a\ufffdb", "1234567890123456789", "1.50", 0.25, True]
    assert [cell.data_type for cell in cells[:2]] == ["s", "s"]
    assert cells[7].value.endswith("x…")


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path == "/mill" else 404)
        self.end_headers()
        self.wfile.write(SOURCE.encode())

    def log_message(self, *_):
        pass


def test_a_link_is_fetched_only_when_asked_and_only_once(checker, table, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        site.asked, host = [], f"127.0.0.1:{site.server_port}"
        Thread(target=site.serve_forever, daemon=True).start()
        monkeypatch.setenv("FACTCHECK_ALLOW_HOSTS", host)
        lines = [f"The mill closed in 1962.,http://{host}/{page}" for page in ("mill", "gone", "mill", "gone")]
        table.write_text("\n".join(["claim,source", *lines]))
        assert all("only a link" in result["error"] for result in check_rows(checker, read_rows(table)))
        assert site.asked == []
        good, bad, *_ = check_rows(checker, read_rows(table), fetch_links=True, reader="quick")
        site.shutdown()
    assert (good["verdict"], good["sources"][0]["url"]) == ("supported", f"http://{host}/mill")
    assert bad["error"].startswith("Row 3: 127.0.0.1 answered 404")
    assert site.asked == ["/mill", "/gone"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("cut", [0, 20])
def test_a_batch_that_the_first_release_left_half_done_is_left_alone(checker, tmp_path, name, cut):
    """That release wrote these files, and was stopped after two rows of three."""
    folder = shutil.copytree(Path(__file__).parent / "fixtures" / "batch_0.1", tmp_path / "old")
    output = folder / name
    output.write_bytes(output.read_bytes()[: -cut or None])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(InputError, match="another version of factcheck"):
        run_batch(checker, folder / "claims.csv", output)
    assert {path: path.read_bytes() for path in before} == before


def test_the_output_of_another_input_or_other_options_is_left_alone(checker, table):
    run_batch(checker, table, output := table.with_name("out.jsonl"))
    written = output.read_text()
    with pytest.raises(InputError, match="already exists"):
        run_batch(checker, table, output, k=1)
    with pytest.raises(InputError, match="already exists"):
        run_batch(checker, table, table)
    table.write_text(TABLE.replace("1871", "1872"))
    with pytest.raises(InputError, match="already exists"):
        run_batch(checker, table, output)
    assert output.read_text() == written
    assert [json.loads(line)["id"] for line in written.splitlines()] == ["a", "b", "=c"]


def test_a_kill_at_any_byte_is_resumed(tmp_path):
    output, journal = tmp_path / "out", tmp_path / "out.resume"
    finish(output)
    whole, entries = output.read_bytes(), journal.read_bytes()
    states = [(whole[:size], entries) for size in range(len(whole) + 1)]
    last_entry = entries.rindex(b"\n", 0, -1)
    states += [(b"".join(RECORDS[:2]), entries[:size]) for size in range(last_entry + 1, len(entries))]
    states += [(b"", entries[:size]) for size in range(30)]
    for written, noted in states:
        output.write_bytes(written)
        journal.write_bytes(noted)
        finish(output)
        assert (output.read_bytes(), journal.read_bytes()) == (whole, entries)


@pytest.mark.parametrize(
    "change", [lambda _: b"notes", lambda old: old + b"notes", lambda old: old.replace(b"3", b"4")]
)
def test_an_output_that_was_changed_is_left_alone(tmp_path, change):
    finish(output := tmp_path / "out")
    output.write_bytes(changed := change(output.read_bytes()))
    with pytest.raises(InputError, match="left as it is"):
        finish(output)
    assert output.read_bytes() == changed


def test_a_file_with_the_journals_name_is_left_alone(tmp_path):
    (tmp_path / "out.resume").write_text("My career")
    with pytest.raises(InputError, match=r"out\.resume already exists"):
        finish(tmp_path / "out")
    assert (tmp_path / "out.resume").read_text() == "My career"


def test_two_batches_cannot_write_one_file(tmp_path):
    with resume(tmp_path / "out", "job"), pytest.raises(InputError, match="Another batch"):
        finish(tmp_path / "out")


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" +1", "' +1"),
        ("-3% in May", "'-3% in May"),
        ("@ana said", "'@ana said"),
        ("\t=1", "'\t'=1"),
        ("a;=1+1", "a;'=1+1"),
        ('Año, "sí";\n@ana - 2', 'Año, "sí";\n@ana - 2'),
        (-3, "-3"),
        (None, ""),
    ],
)
def test_text_stays_text_in_a_spreadsheet(value, cell):
    assert list(csv.reader(io.StringIO(to_csv([{"a": value}])))) == [['\ufeff"a"'], [cell]]


def test_a_table_of_answers_is_reviewed(checker, table):
    answer = "The mill opened in 1871.\nThe mill closed in 1950."
    table.write_text(f'question,answer,evidence\nWhen?,"{answer}",{SOURCE}\nWhy?,It closed.,\n')
    run_batch(checker, table, output := table.with_name("out.csv"), review=True, reader="quick")
    good, bad = csv.DictReader(io.StringIO(output.read_text("utf-8-sig")))
    assert [good[name] for name in ("question", "claim", "supported", "contradicted")] == ["When?", answer, "1", "1"]
    assert good["problems"].startswith("Line 2: Contradicted:")
    assert "It closed in 1962." in good["problems"]
    assert (bad["status"], bad["row"]) == ("error", "3")
    run_batch(checker, table, output := table.with_name("out.html"), review=True, reader="quick")
    assert "Contradicted: 1. Not backed: 0. Supported: 1." in output.read_text("utf-8")
