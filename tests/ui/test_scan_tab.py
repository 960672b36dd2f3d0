import csv
import io
import json
import re
from html import unescape

from driving import DEBATE, MARKUP, REPORT
from playwright.sync_api import expect

HOMES = "We built 1,200 new homes last year."


def scan(user, text, source=""):
    user.field("Text to scan").fill(text)
    user.field("Source (optional)").fill(source)
    user.button("Scan the text").click()
    user.find(".fc-item").first.wait_for()


def test_a_debate_is_ranked_verified_and_downloaded(visit):
    user = visit("Scan")
    scan(user, DEBATE, REPORT)
    user.find(".fc-verdict").wait_for()
    expect(user.tab).to_contain_text("Debate (detected) · English (detected)")
    sentences = json.loads(user.download("Download scan JSON"))["sentences"]
    worthy = sorted((s for s in sentences if s["worthiness"]["worthy"]), key=lambda s: -s["worthiness"]["score"])
    expect(user.find(".fc-item p:first-child")).to_have_text([s["text"] for s in worthy])
    assert [bool(s["verdict"]) for s in sentences] == [s["worthiness"]["worthy"] for s in sentences]
    expect(user.find(".fc-shaded .fc-sentence")).to_have_text([s["text"] for s in sentences])
    timeline = user.find(".fc-chart").first
    expect(timeline).to_contain_text("LINDQVIST")

    user.click_point(timeline.locator(".point").first)
    selected = timeline.evaluate("chart => chart.data[1].customdata[0]")
    expect(user.find(".fc-detail .fc-claim")).to_have_text(sentences[selected]["text"])

    user.find(".fc-item", HOMES).click()
    user.expect_verdict("refuted")
    expect(user.find(".fc-detail .fc-sentence[aria-current]")).to_contain_text("310 new homes")
    expect(user.find(".fc-worthiness")).to_contain_text(re.compile(r"Words \(TF-IDF\).*homes.*Categories", re.DOTALL))

    report = user.download("Download scan report")
    assert all(sentence["text"] in unescape(report) for sentence in sentences)
    assert "310 new homes" in report

    user.button("Reword in Verify").click()
    user.tab = user.page.locator("#verify")
    expect(user.field("Claim")).to_have_value(HOMES)
    user.expect_verdict("refuted")
    expect(user.find(".fc-result")).to_contain_text("Context: OKAFOR")


def test_moving_the_threshold_runs_no_model(visit):
    user = visit("Scan")
    scan(user, DEBATE, REPORT)
    user.find(".fc-verdict").wait_for()
    user.settle()
    calls, worthy = user.calls(), user.find(".fc-item").count()
    user.field("Threshold").fill("0")
    expect(user.find("h2").first).to_have_text("16 of 16 sentences worth checking")
    expect(user.button(f"Verify {16 - worthy} more claims")).to_be_visible()
    assert user.calls() == calls
    assert all(s["worthiness"]["worthy"] for s in json.loads(user.download("Download scan JSON"))["sentences"])


def test_a_long_scan_streams_stops_and_continues(visit):
    user = visit("Scan")
    user.upload(
        "Open a file",
        debate_txt="\n\n".join(DEBATE.replace("2005", str(1900 + n)).replace("1,200", str(n)) for n in range(95)),
    )
    user.field("Source (optional)").fill(REPORT)
    user.button("Scan the text").click()
    expect(user.tab).to_contain_text("not scored yet")
    user.button("Stop").click()
    user.button(re.compile(r"Continue the scan|Verify \d+ more")).click()
    user.find(".fc-item .fc-badge").first.wait_for()
    user.button("Stop").click()
    expect(user.button(re.compile(r"Verify \d+ more"))).to_be_visible()

    sentences = json.loads(user.download("Download scan JSON"))["sentences"]
    assert len({sentence["start"] for sentence in sentences}) == len(sentences) == 1520
    ranks = {done: [s["rank"] for s in sentences if bool(s["verdict"]) == done] for done in (True, False)}
    assert max(ranks[True]) < min(ranks[False])
    expect(user.find(".fc-item")).to_have_count(100)


def test_repeats_are_one_claim_and_the_list_can_be_narrowed(visit):
    user = visit("Scan")
    burglaries = "Burglaries have doubled in the last three years."
    scan(user, f"{DEBATE}\n\nOKAFOR: {burglaries}\n\nLINDQVIST: As I said, {burglaries.lower()}", REPORT)
    user.find(".fc-verdict").wait_for()
    rows = user.find(".fc-item")
    expect(user.find(".fc-rank")).to_have_text([str(n + 1) for n in range(rows.count())])
    expect(user.find(".fc-item", "urglaries")).to_contain_text(re.compile(r"Said 3 times, by .*LINDQVIST \(2\)"))
    assert not user.field("Text to scan").evaluate("box => box.getBoundingClientRect().bottom > 0")

    user.find(".fc-filters select").first.select_option("OKAFOR")
    expect(user.find(".fc-item", "She cut it")).to_have_count(0)
    user.find(".fc-filters select").last.select_option("refuted")
    expect(user.find(".fc-item", "Unemployment")).to_have_count(0)
    expect(user.find(".fc-item", HOMES)).to_be_visible()

    user.field("Text to scan").fill(
        "Die Mühle wurde im Jahr 1950 geschlossen, und viele Menschen verloren ihre Arbeit."
    )
    user.button("Scan the text").click()
    expect(user.find(".fc-error")).to_contain_text("German")
    expect(user.find(".fc-item", HOMES)).to_be_visible()


def test_tweets_stay_text_in_the_page_and_in_a_spreadsheet(visit):
    user = visit("Scan")
    tweets = ["=1+1 Taxes rose 40% in 2020. They fell in 2021.", f"Rents doubled to $900 since 2019 {MARKUP}"]
    user.tab.get_by_text("Language, genre and method").click()
    user.choose("Genre", "Tweets")
    scan(user, "\n\n".join(tweets))
    expect(user.tab).to_contain_text("Tweets (chosen)")
    expect(user.find(".fc-shaded .fc-sentence")).to_have_text(tweets)
    rows = list(csv.DictReader(io.StringIO(user.download("Download CSV").removeprefix("\ufeff"))))
    assert [row["text"] for row in rows] == [f"'{tweets[0]}", tweets[1]]
    assert user.find("img, a").count() == 0


def test_a_scanned_sentence_can_be_checked_on_wikipedia(visit):
    user = visit("Scan")
    user.button("Scan the text").click()
    expect(user.find(".fc-error")).to_contain_text("no text to scan")
    scan(user, "Good evening to you all. Harlow Mill closed in 1950, and 900 people lost their jobs.")
    user.find(".fc-shaded .fc-sentence").last.click()
    user.button("Find sources on Wikipedia").click()
    user.expect_verdict("refuted")
    assert json.loads(user.download("Download scan JSON"))["sentences"][1]["sources"][0]["name"] == "Harlow Mill"
