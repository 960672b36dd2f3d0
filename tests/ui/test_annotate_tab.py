import csv
import io
import json
import re
from pathlib import Path

import pytest
from driving import CLOSED, MILL, as_json_lines, json_lines
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

FIXTURE = Path(__file__).parents[1] / "fixtures" / "export_v1.jsonl"
VERDICTS = {"s": "supported", "r": "refuted", "n": "not_enough_evidence", "c": "conflicting"}


def queue(size):
    """The first letter of each source is two units long in JavaScript, and one in an export's offsets."""
    sources = (f"𝐀 new depot is by the river. Depot {n} opened in {1900 + n}." for n in range(size))
    return [{"id": n, "claim": f"Depot {n} opened in 1901.", "sources": [text]} for n, text in enumerate(sources)]


def begin(user, rows, name="first"):
    user.field("Your name").fill(name)
    user.page.keyboard.press("Enter")
    user.upload("Load a queue", queue_jsonl=as_json_lines(rows))
    expect_item(user, 1)


def expect_item(user, number):
    expect(user.find(".fc-item-heading")).to_contain_text(f"Item {number} of")


def expect_answered(user, count, total):
    expect(user.find("[data-figure=answered]")).to_contain_text(f" {count} of {total}")


def press(user, keys):
    for key in keys.split():
        user.page.keyboard.press(key)


def export(user):
    return json_lines(user.download("Export JSON Lines"))


def test_twenty_items_by_keyboard_survive_a_restart_of_the_server_and_of_the_browser(visit, server, tmp_path):
    user = visit("Annotate", profile=tmp_path)
    rows, keys = queue(20), "asrnc" * 4
    begin(user, rows)

    def answer(numbers):
        for n in numbers:
            expect_item(user, n + 1)
            user.find(".fc-verdict").wait_for()
            press(user, f"{'wu'[n % 2]} e")
            press(user, "ArrowDown Space t")
            user.page.keyboard.type(f"snack bar {n}")  # each of these letters is also a key
            press(user, f"Escape {keys[n]}")

    answer(range(10))
    expect_answered(user, 10, 20)
    server.stop()
    user.page.context.close()
    server.start()
    user = visit("Annotate", profile=tmp_path)
    expect_item(user, 11)
    press(user, "b")
    expect(user.find(".fc-answer textarea")).to_have_value("snack bar 9")
    press(user, "k")
    answer(range(10, 20))
    expect(user.tab).to_contain_text("All done")

    for n, (row, line) in enumerate(zip(rows, export(user), strict=True)):
        assert line.items() >= (row | {"format": 1, "annotator": "first", "language": "en"}).items()
        assert line["verdict"] == VERDICTS.get(keys[n], line["suggestion"]["verdict"])
        assert (line["worthy"], line["note"], line["suggestion_visible"]) == (n % 2 == 0, f"snack bar {n}", True)
        assert [row["sources"][0][m["start"] : m["end"]] for m in line["evidence"]] == [
            f"Depot {n} opened in {1900 + n}."
        ]
        assert set(line["suggestion"]["models"]) == {"reader", "ensemble"}


def test_tabs_share_answers_and_profiles_do_not(visit):
    user = visit("Annotate")
    begin(user, queue(3))
    second, stranger = visit("Annotate", beside=user), visit("Annotate")
    expect_item(second, 1)
    press(user, "s")
    expect_answered(second, 1, 3)
    press(second, "k r")
    expect_answered(user, 2, 3)
    user.page.reload()
    user.open("Annotate")
    assert [line["verdict"] for line in export(user)] == ["supported", "refuted", None]

    expect(stranger.tab).to_contain_text("The queue is empty")
    begin(stranger, queue(3))
    assert [line["verdict"] for line in export(stranger)] == [None] * 3


def test_the_next_item_is_ready_and_answers_need_no_server(visit):
    user = visit("Annotate")
    begin(user, queue(4))
    while user.calls().count("sentences") < 3:
        user.page.wait_for_timeout(100)
    user.page.route("**/call/**", lambda route: route.abort())
    press(user, "s")
    expect_item(user, 2)
    expect(user.find(".fc-verdict")).to_be_visible()
    press(user, "r n")
    expect(user.find(".fc-error").first).to_contain_text("cannot be reached")
    press(user, "c")
    assert [line["verdict"] for line in export(user)] == list(VERDICTS.values())


def test_a_hidden_suggestion_shows_only_after_the_answer(visit):
    user = visit("Annotate")
    user.field("Hide the suggestion until I answer").check()
    begin(user, [{"claim": "Harlow Mill closed in 1950.", "sources": [MILL]}])
    user.find(".fc-sentence", CLOSED).click()
    user.settle()
    press(user, "a w")
    assert user.find(".fc-verdict, .fc-badge:visible, [data-number], .fc-worthiness").count() == 0
    expect(user.find("[data-figure=worthiness] dd")).to_have_text("–")

    press(user, "s")
    user.expect_verdict("refuted")
    expect(user.find("[data-figure=verdicts]")).to_contain_text("0 of 1")
    expect(user.find("[data-figure=attention]")).to_contain_text("1 of 1")
    (line,) = export(user)
    assert (line["verdict"], line["suggestion"]["verdict"], line["suggestion_visible"]) == (
        "supported",
        "refuted",
        False,
    )


def test_the_least_certain_come_first(visit):
    user = visit("Annotate")
    begin(user, queue(4))
    user.find("select").first.select_option("uncertain")
    user.settle()

    def margin(line):
        *_, second, first = sorted(line["suggestion"]["probabilities"].values())
        return first - second

    for line in sorted(export(user), key=margin):
        expect(user.find(".fc-claim")).to_have_text(line["claim"])
        press(user, "k")


def test_a_failed_save_is_reported_and_the_export_still_has_the_answer(visit):
    user = visit("Annotate")
    begin(user, queue(2))
    full = "() => { throw new DOMException('', 'QuotaExceededError') }"
    user.page.evaluate(f"() => {{ window.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = {full} }}")
    press(user, "r")
    expect(user.find(".fc-alarm")).to_contain_text("not saved")
    assert json_lines(user.download("Export now"))[0]["verdict"] == "refuted"

    user.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    press(user, "s")
    expect(user.find(".fc-alarm")).to_have_text("")
    user.page.reload()
    user.open("Annotate")
    expect_answered(user, 2, 2)


def test_the_first_format_is_restored_exactly(visit):
    user = visit("Annotate")
    saved = FIXTURE.read_text(encoding="utf-8")
    user.upload("Import exports", broken_jsonl=saved + '{"format": 2}\n')
    expect(user.find(".fc-error")).to_contain_text("format 2")
    expect(user.tab).to_contain_text("The queue is empty")

    for message in ["answers imported", "already here"]:
        user.upload("Import exports", saved_jsonl=saved)
        expect(user.tab).to_contain_text(message)
        assert export(user) == json_lines(saved)
    rows = csv.DictReader(io.StringIO(user.download("Export CSV").removeprefix("\ufeff")))
    assert [row["verdict"] or None for row in rows] == [line["verdict"] for line in json_lines(saved)]


def answered(name, verdicts, worthy, marks):
    spans = [{"source": 0, "start": 0, "end": 28}, {"source": 0, "start": 29, "end": 52}]
    return [
        row
        | {"format": 1, "annotator": name, "verdict": VERDICTS[verdict], "worthy": flag == "1", "sentence_count": 2}
        | {"evidence": [spans[int(mark)]]}
        for row, verdict, flag, mark in zip(queue(len(verdicts)), verdicts, worthy, marks, strict=True)
    ]


def test_imports_overwrite_nothing_and_disagreements_are_settled(visit):
    user = visit("Annotate")
    mine, theirs = ("srrnsr", "110010", "111011"), ("srnnrr", "110011", "111010")
    user.upload("Import exports", mine_jsonl=as_json_lines(answered("first", *mine)))
    expect_answered(user, 6, 6)
    before = export(user)
    user.upload("Import exports", theirs_jsonl=as_json_lines(answered("second", *theirs)))

    per_sentence = ([mark == sentence for mark in marks for sentence in "01"] for marks in (mine[2], theirs[2]))
    labels = [(mine[0], theirs[0]), tuple(per_sentence), (mine[1], theirs[1])]
    kappas = [f"{cohen_kappa_score(list(a), list(b)):.2f}" for a, b in labels]
    expect(user.find("tr", "first and second").locator("b")).to_have_text(kappas)
    assert export(user) == before

    user.button("Settle 3 disagreements").click()
    expect(user.find(".fc-claim")).to_have_text("Depot 2 opened in 1901.")
    expect(user.find(".fc-others")).to_contain_text(re.compile("first.*Refuted.*second.*Not enough", re.DOTALL))
    press(user, "n")
    expect(user.find(".fc-claim")).to_have_text("Depot 4 opened in 1901.")
    settled = export(user)
    assert (settled[2]["verdict"], settled[2]["before_settling"]["verdict"]) == ("not_enough_evidence", "refuted")
    expect(user.find("tr", "first and second").locator("b")).to_have_text(kappas)

    user.upload("Import exports", namesake_jsonl=as_json_lines(answered("first", "cc", "00", "00")))
    expect(user.find("tr", "first and first (imported)")).to_be_visible()
    assert [line["verdict"] for line in export(user)] == [line["verdict"] for line in settled]


@pytest.mark.parametrize("change", [{"verdict": "maybe"}, {"evidence": [{"source": 0, "start": 0, "end": 999}]}])
def test_a_damaged_export_is_refused_with_its_line(visit, change):
    user = visit("Annotate")
    first, second = answered("first", "sr", "10", "00")
    user.upload("Import exports", damaged_jsonl=as_json_lines([first, second | change]))
    expect(user.find(".fc-error")).to_contain_text(f"line 2: its {next(iter(change))}")


def test_two_thousand_answers_with_long_sources_fit(visit, tmp_path):
    user = visit("Annotate")
    line = answered("first", "s", "1", "0")[0]
    with (tmp_path / "many.jsonl").open("w") as file:
        for n in range(2000):
            print(json.dumps(line | {"claim": f"Claim {n}.", "sources": [f"Report {n}. {MILL * 50}"]}), file=file)
    user.field("Import exports").set_input_files(tmp_path / "many.jsonl")
    expect(user.tab).to_contain_text("2,000 answers imported")
    user.page.reload()
    user.open("Annotate")
    expect_answered(user, 2000, 2000)
    assert [line["sources"] for line in export(user)] == [[f"Report {n}. {MILL * 50}"] for n in range(2000)]
