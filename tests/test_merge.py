import json
from pathlib import Path

import pytest

from factcheck.annotation.agreement import agreement
from factcheck.annotation.answers import Answer, Item
from factcheck.cli import main

FIXTURES = Path(__file__).parent / "fixtures"
CLAIM = "The mill closed in 1950."
SOURCE = "It was built in 1841. It closed in 1974. It is now a museum."
YEAR = {"start": 19, "end": 23, "verdict": "refuted"}


def line(annotator, day=1, **fields):
    item = {"format": 1, "id": None, "claim": CLAIM, "sources": [SOURCE]}
    return item | {"annotator": annotator, "answered_at": f"2025-03-0{day}T10:00:00.000Z"} | fields


def marks(*spans):
    return [{"source": 0, "start": start, "end": end} for start, end in spans]


def read(path):
    return [json.loads(text) for text in path.read_text(encoding="utf-8").split("\n") if text]


@pytest.fixture
def merge(tmp_path):
    def run(*lines):
        (tmp_path / "in.jsonl").write_text("".join(json.dumps(one) + "\n" for one in lines), encoding="utf-8")
        status = main(["merge", str(tmp_path / "in.jsonl"), "--output", str(tmp_path / "out.jsonl")])
        return None if status else read(tmp_path / "out.jsonl")

    return run


def test_an_open_question_is_left_empty_and_the_rest_is_kept(merge, capsys):
    ann = line("Ann", verdict="refuted", worthy=True, evidence=marks((0, 21), (22, 40)), spans=[YEAR])
    (merged,) = merge(ann, line("Bob", verdict="supported", evidence=marks((22, 40))))
    assert (merged["verdict"], merged["spans"], merged["worthy"]) == (None, [YEAR], True)
    assert (merged["evidence"], merged["disputed"]) == (marks((22, 40)), ["verdict", "evidence"])
    assert "Open: 1." in capsys.readouterr().out
    assert merge(merged) == [merged]


def test_marks_agree_however_the_sentences_were_cut(merge):
    (merged,) = merge(line("Ann", evidence=marks((0, 40))), line("Bob", evidence=marks((0, 21), (22, 40))))
    assert (merged["evidence"], merged["disputed"]) == (marks((0, 40)), [])


def test_failing_words_follow_the_settled_verdict(merge):
    given = line("Ann", verdict="refuted", spans=[YEAR]), line("Bob", verdict="supported")
    ruling = {"before_settling": {}, "settled": True, "settled_fields": ["verdict"]}
    assert merge(*given, line("Lee", verdict="refuted", **ruling))[0]["spans"] == [YEAR]
    overruled = line("Max", day=2, verdict="supported", **ruling), line("Lee", verdict="refuted", **ruling)
    (merged,) = merge(*given, *overruled)
    assert (merged["verdict"], merged["spans"], merged["settled"]) == ("supported", None, True)


def test_a_settled_verdict_does_not_hide_a_later_dispute(merge):
    ruling = line("Lee", verdict="refuted", worthy=True, before_settling={}, settled=True, settled_fields=["verdict"])
    ann, bob = line("Ann", verdict="refuted", worthy=True), line("Bob", verdict="supported", worthy=True)
    (merged,) = merge(line("bob ", day=2, verdict="supported", worthy=False), ann, bob, ruling)
    assert (merged["verdict"], merged["worthy"], merged["disputed"]) == ("refuted", None, ["worthy"])
    assert [[version["worthy"] for version in one["history"]] for one in merged["answers"]] == [[], [True], []]


def test_ids_keep_rows_with_one_text_apart(merge):
    lines = [line("Ann", id=7, verdict="refuted"), line("Ann", id=8, verdict="supported"), line("Bob", id="8")]
    assert [(one["id"], one["annotator"]) for one in merge(*lines)] == [(7, "Ann"), (8, "Ann, Bob")]


@pytest.mark.parametrize("name", ["export_v1.jsonl", "store_v1_export.jsonl"])
def test_the_first_version_s_exports_merge_whole(merge, name):
    old = read(FIXTURES / name)
    same = ["id", "claim", "sources", "verdict", "worthy", "evidence", "suggestion", "source_details"]
    assert [[one[field] for field in same] for one in merge(*old)] == [[one[field] for field in same] for one in old]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "it has format 2"),
        ({"annotator": None}, "its annotator is missing"),
        ({"worthy": "yes"}, "its worthy is wrong"),
        ({"spans": [YEAR | {"end": 99}]}, "its spans are outside its claim"),
        ({"before_settling": {"evidence": marks((0, 99))}}, "its evidence is outside its sources"),
    ],
)
def test_a_damaged_line_is_named_and_nothing_is_written(merge, capsys, tmp_path, change, cause):
    assert merge(line("Ann"), line("Bob") | change) is None
    assert f"in.jsonl, line 2: {cause}" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_an_export_is_never_written_over(tmp_path):
    path = tmp_path / "ann.jsonl"
    path.write_text(json.dumps(line("Ann")))
    assert main(["merge", str(path), "-o", str(path)]) == 1
    assert read(path) == [line("Ann")]


def test_alpha_is_the_one_worked_by_hand():
    # Of the 11 verdicts that have another to pair with, 6 are s and 5 are r. The second item's 4 ordered pairs that
    # differ weigh 1/2 each, and the fourth's 2 weigh 1. Alpha is 1 - (11 - 1) * 4 / (2 * 6 * 5).
    verdicts = {"s": "supported", "r": "refuted"}
    items = [
        Item(
            claim=CLAIM, answers=[Answer(annotator=n, verdict=verdicts.get(v)) for n, v in zip("abc", row, strict=True)]
        )
        for row in ["sss", "ssr", "rrr", "s-r", "-r-"]
    ]
    alpha = agreement(items).alphas["verdict"]
    assert (alpha.value, alpha.items) == (pytest.approx(1 / 3), 4)
    assert agreement([Item(claim=CLAIM, answers=item.answers[:2]) for item in items]).alphas is None
