import csv
import io
import json

import pytest

from factcheck import FactChecker, InputError, check_rows, run_batch
from factcheck.batch.journal import resume
from factcheck.batch.rows import Row
from factcheck.spreadsheet import flatten, to_csv

SOURCE = "The mill opened in 1871. It closed in 1962."
TABLE = f"id,claim,source\na,The mill closed in 1962.,{SOURCE}\nb,,\n=c,The mill closed in 1950.,{SOURCE}\n"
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
    assert (set(first), second) == ({"id", "error"}, {"id": 2, "error": "Row 3: bad."})
    assert third == {"id": 3, **checker.verify("It closed.", [SOURCE], k=1).to_dict()}


def test_rows_checked_together_as_on_a_gpu_give_what_they_give_alone(checker):
    claims = ["It closed in 1962.", "El molino abrió en 1871.", "It closed in 1950.", "Taxes rose.", "?!", "It opened."]
    rows = [Row(id=n, claim=claim, sources=(SOURCE,) * (n != 3)) for n, claim in enumerate(claims)]

    def outcomes(at_once):
        other = FactChecker(checker.models)
        other.claims_at_once = at_once
        return [(r["id"], r.get("claim"), r.get("verdict"), r.get("error")) for r in check_rows(other, rows)]

    assert outcomes(4) == outcomes(1)
    assert [verdict for _, _, verdict, _ in outcomes(4)][:5] == ["supported", "supported", "refuted", None, None]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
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


def test_a_flat_row_quotes_the_source_that_decided():
    def source(name, refuted):
        return {"name": name, "url": None, "probabilities": {"refuted": refuted}}

    def sentence(source, text, attention):
        return {"source": source, "text": text, "location": "p. 1", "attention": attention}

    row = flatten(
        {
            "claim": "It closed in 1950.",
            "verdict": "refuted",
            "deciding": [1],
            "sources": [source("a.pdf", 0.1), source("b.pdf", 0.9)],
            "evidence": [sentence(0, "It rained.", 1), sentence(1, "It opened.", 0.2), sentence(1, "In 1962.", 0.8)],
        }
    )
    assert (row["evidence"], row["evidence_source"]) == ("In 1962.", "b.pdf")
