import csv
import io
import json
from dataclasses import fields

from annotating import (
    FIXTURES,
    OLD_EXPORT,
    OLD_STORE,
    VERDICTS,
    answered,
    begin,
    claim_reviews,
    cut_to,
    expect_answered,
    expect_item,
    export,
    press,
    queue,
    sentence,
    sign,
    suggested,
    take_in,
    unanswered,
    year,
)
from driving import CLOSED, MILL, as_json_lines, json_lines
from playwright.sync_api import expect

from factcheck.results import Evidence, SourceVerdict, Verification


def test_twenty_items_by_keyboard_survive_a_restart_of_the_server_and_of_the_browser(visit, server, tmp_path):
    user = visit("Annotate", profile=tmp_path)
    rows, keys = queue(20), "asrnc" * 4
    begin(user, rows)

    def answer(numbers):
        for n in numbers:
            expect_item(user, n + 1)
            user.find(".fc-verdict").wait_for()
            press(user, f"{'wu'[n % 2]} e")
            expect(user.find(".fc-sentence:focus")).to_have_count(1)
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
    user.find(".fc-sentence", CLOSED).press("Space")
    user.settle()
    press(user, "a w")
    assert user.find(".fc-verdict, .fc-badge:visible, .fc-fails, .fc-worthiness").count() == 0
    expect(user.find("[data-number]")).to_have_count(user.find(".fc-sentence").count())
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
    saved = (FIXTURES / "export_v1.jsonl").read_text(encoding="utf-8")
    user.upload("Import exports", broken_jsonl=saved + '{"format": 2}\n')
    expect(user.find(".fc-error")).to_contain_text("format 2")
    expect(user.tab).to_contain_text("The queue is empty")

    for message in ["answers imported", "already here"]:
        user.upload("Import exports", saved_jsonl=saved)
        expect(user.tab).to_contain_text(message)
        assert cut_to(export(user), json_lines(saved)) == json_lines(saved)
    rows = csv.DictReader(io.StringIO(user.download("Export CSV").removeprefix("\ufeff")))
    assert [row["verdict"] or None for row in rows] == [line["verdict"] for line in json_lines(saved)]


def test_the_first_store_opens_whole(visit):
    user = visit()
    user.page.goto(f"{user.url}/gradio_api/page/icon.svg")  # the same origin, with none of our scripts
    user.page.evaluate("new Promise((resolve) => (indexedDB.deleteDatabase('factcheck').onsuccess = resolve))")
    user.page.evaluate(OLD_STORE)
    user.page.goto(user.url)
    user.open("Annotate")
    expect_answered(user, 4, 6)
    user.find(".fc-verdict").wait_for()
    user.field("Whose answers to export").select_option("mine")
    *lines, unverified = export(user)
    assert cut_to(lines, OLD_EXPORT[:-1]) == OLD_EXPORT[:-1]
    assert cut_to(unverified | {"suggestion": None}, OLD_EXPORT[-1]) == OLD_EXPORT[-1] | {"suggestion": None}
    assert [line["suggestion"]["deciding"] for line in lines] == [[0], [0], [0, 1], [], [0]]
    suggestion = lines[0]["suggestion"]
    parts = {Verification: suggestion, SourceVerdict: suggestion["sources"][0], Evidence: suggestion["evidence"][0]}
    assert [set(part) for part in parts.values()] == [{field.name for field in fields(kind)} for kind in parts]
    assert lines[0]["blind"]["verdict"] == "supported"
    expect(user.find("[data-figure=disputes]")).to_have_text("Open disputes: 0 of 1")
    expect(user.find("tr", "Carl and Dee").locator("b")).to_have_text(["0.00", "1.00", "–", "1.00"])

    # The same rows are the same items, and a mark stays on a sentence that was then cut after "FF.".
    user.upload("Load a queue", again_jsonl=as_json_lines(OLD_EXPORT[:4]))
    expect(user.tab).to_contain_text("0 items added to the queue; 4 already in it")
    press(user, "b b b")
    expect(user.find(".fc-sentence[aria-pressed=true]")).to_have_text("AA. tienen 120.000 miembros.")

    # It was sent from Scan before it had been verified.
    press(user, "k k k k")
    expect_item(user, 6)
    user.expect_verdict("not_enough_evidence")
    expect(user.find(".fc-sentence", "310 new homes")).to_be_visible()


def test_a_sentence_sent_before_it_is_verified_gets_its_verdict(visit):
    user = visit("Scan")
    user.field("Text to scan").fill("Good evening, everyone.\nThank you all for coming.")
    user.field("Source (optional)").fill(MILL)
    user.button("Scan the text").click()
    user.find(".fc-shaded .fc-sentence", "Thank you").click()
    user.button("Verify this sentence").wait_for()
    user.button("Send to Annotate").click()
    user.button("Open Annotate").click()
    user.open("Annotate")
    sign(user, "first")
    user.expect_verdict("not_enough_evidence")
    press(user, "n")
    expect(user.find("[data-figure=verdicts]")).to_contain_text("1 of 1")


# Holds back a tab's messages, both ways, and drops those for it, as a channel does until it has connected.
LATE_CHANNEL = """{
  const [Channel, waiting] = [BroadcastChannel, []];
  window.BroadcastChannel = class extends EventTarget {
    constructor(name) {
      super();
      window.connect = () => {
        const real = new Channel(name);
        real.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent("message", { data }));
        this.postMessage = (data) => real.postMessage(data);
        waiting.forEach(this.postMessage);
      };
    }
    postMessage(data) { waiting.push(data); }
  };
}"""


def test_an_answer_given_before_a_new_tab_can_hear_still_reaches_it(visit):
    user = visit("Annotate")
    take_in(user, unanswered(queue(2)))
    user.page.context.add_init_script(LATE_CHANNEL)
    second = visit("Annotate", beside=user)
    expect_answered(second, 0, 2)
    press(user, "s")
    user.page.evaluate("async () => (await import('./gradio_api/page/js/annotate/store.js')).store.saved")
    second.page.evaluate("connect()")
    expect_answered(second, 1, 2)


def test_keys_reach_the_item_and_every_source(visit):
    user = visit("Annotate")
    rows = [row | {"sources": [*row["sources"], "A ferry runs daily. It is slow."]} for row in queue(3)]
    take_in(user, unanswered(rows))
    user.find(".fc-sentence", "river").click()
    assert export(user)[0]["evidence"] == []
    press(user, "e")
    expect(user.find(".fc-sentence", "river")).to_be_focused()
    press(user, "e")
    expect(user.find(".fc-sentence", "ferry")).to_be_focused()
    press(user, "ArrowDown Space")

    order = user.find("select").first
    order.focus()
    order.select_option("uncertain")
    user.find(".fc-verdict").wait_for()
    press(user, "s")
    user.find(".fc-verdict").wait_for()
    press(user, "a")
    expect(order).to_have_value("uncertain")
    first, second, _ = export(user)
    assert (first["verdict"], second["verdict"]) == ("supported", "refuted")
    assert first["evidence"] == [{"source": 1, "start": 20, "end": 31}]


def test_a_late_suggestion_leaves_the_focus_where_it_is(visit):
    user = visit("Annotate")
    held = []
    user.page.route("**/call/page_verify", lambda route: held.append(route))
    begin(user, queue(1))
    user.find(".fc-sentence", "river").wait_for()
    press(user, "e")
    expect(user.find(".fc-sentence", "river")).to_be_focused()
    held[0].continue_()
    user.find(".fc-verdict").wait_for()
    user.settle()
    expect(user.find(".fc-sentence", "river")).to_be_focused()


def test_a_blind_answer_and_the_mode_outlast_a_change_and_an_import(visit):
    user = visit("Annotate")
    user.field("Hide the suggestion until I answer").check()
    take_in(user, unanswered(queue(3)))
    expect(user.find("[data-number]")).to_have_count(2)
    expect(user.find(".fc-fails")).to_have_count(0)
    press(user, "2 s")
    user.expect_verdict("refuted")
    press(user, "r")
    expect_item(user, 2)
    press(user, "r")
    lines = export(user)
    assert (lines[0]["verdict"], lines[0]["blind"]["verdict"]) == ("refuted", "supported")
    assert lines[0]["blind"]["evidence"] == [sentence(lines[0], 1)]

    moved = visit("Annotate")
    take_in(moved, lines)
    expect_item(moved, 3)
    expect(moved.tab).to_contain_text("suggestion is hidden")
    expect(moved.find("[data-figure=verdicts]")).to_contain_text("1 of 2")
    take_in(moved, answered("second", "sr", "11", "11"))
    expect(moved.find("tr", "first and second").locator("b").first).to_have_text("1.00")
    expect(moved.button("Settle 1 disagreement")).to_be_visible()
    assert export(moved) == lines


def test_failing_words_are_confirmed_or_corrected_and_never_assumed(visit):
    user = visit("Annotate")
    rows = [row | {"claim": f"𝐀 {row['claim']}"} for row in queue(4)]
    take_in(user, unanswered(rows))
    for number, keys in enumerate(["a", "f r", "g Space ArrowLeft ArrowLeft Shift+Space n"], 1):
        expect_item(user, number)
        expect(user.find(".fc-words .fc-fails")).to_have_text("1901")
        press(user, keys)
    user.find(".fc-verdict").wait_for()
    for word in ["1901", "1901", "Depot"]:
        user.find(".fc-word", word).click()
    assert [line["spans"] for line in export(user)] == [
        None,
        [year(rows[1])],
        [{"start": 10, "end": 24, "verdict": "not_enough_evidence"}],
        [{"start": 2, "end": 7, "verdict": "refuted"}],
    ]
    press(user, "s")
    assert export(user)[3]["spans"] == []


def test_rows_with_one_text_and_two_ids_are_two_items(visit):
    user = visit("Annotate")
    row = suggested(queue(1)[0]) | {"annotator": "first"}
    take_in(user, [row | {"id": None}])
    user.upload("Load a queue", twins_jsonl=as_json_lines([row | {"id": name} for name in ("a", "b", "b")]))
    expect(user.tab).to_contain_text("1 item added to the queue; 2 already in it")
    press(user, "s r")
    assert [(line["id"], line["verdict"]) for line in export(user)] == [("a", "supported"), ("b", "refuted")]


def test_only_a_persons_verdict_becomes_a_claim_review(visit):
    user = visit("Annotate")
    take_in(user, unanswered(queue(2)))
    user.button("Export ClaimReview").click()
    expect(user.find(".fc-error")).to_contain_text("needs a person's verdict")
    take_in(user, answered("first", "s", "1", "1"))
    expected = {
        "@type": "ClaimReview",
        "claimReviewed": "Depot 0 opened in 1901.",
        "reviewRating": {"alternateName": "Supported"},
        "author": {"@type": "Person", "name": "first"},
        "datePublished": "2025-03-01",
    }
    assert cut_to(claim_reviews(user), [expected]) == [expected]


def test_a_damaged_export_is_refused_with_its_line(visit):
    user = visit("Annotate")
    first, second = answered("first", "sr", "10", "00")
    beyond = sentence(second, 1) | {"end": len(second["sources"][0]) + 1}
    for change in [{"verdict": "maybe"}, {"evidence": [beyond]}, {"sources": "text"}, {"suggestion": {"models": {}}}]:
        user.upload("Import exports", damaged_jsonl=as_json_lines([first, second | change]))
        expect(user.find(".fc-error")).to_contain_text(f"line 2: its {next(iter(change))}")
    expect(user.tab).to_contain_text("The queue is empty")


def test_two_thousand_answers_with_long_sources_fit(visit, tmp_path):
    user = visit("Annotate")
    line = answered("first", "s", "1", "0")[0] | {"suggestion": None}
    with (tmp_path / "many.jsonl").open("w") as file:
        for n in range(2000):
            print(json.dumps(line | {"claim": f"Claim {n}.", "sources": [f"Report {n}. {MILL * 50}"]}), file=file)
    user.field("Import exports").set_input_files(tmp_path / "many.jsonl")
    expect(user.tab).to_contain_text("2,000 answers imported")
    user.page.reload()
    user.open("Annotate")
    expect_answered(user, 2000, 2000)
    assert [line["sources"] for line in export(user)] == [[f"Report {n}. {MILL * 50}"] for n in range(2000)]
