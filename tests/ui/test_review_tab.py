import csv
import io
import json

from driving import MARKUP
from playwright.sync_api import expect

SOURCE = "Ida Marsh runs Harlow Mill. Ida Marsh resigned from the council in 2019. Harlow Mill closed in 1974."
DRAFT = f"""# The mill 🏭

Hello everyone!
Ida Marsh runs Harlow Mill. She resigned from the council in 2019.

Harlow Mill closed in 1950. Its owner bred racehorses in Chile. Is {MARKUP} safe?"""


def review(user, draft):
    user.field("Draft").fill(draft)
    user.button("Review the draft").click()


def test_a_draft_is_marked_walked_through_edited_and_downloaded(visit):
    user = visit("Review")
    user.field("Source").fill(SOURCE)
    review(user, DRAFT)
    counts = user.find(".fc-counts")
    expect(counts).to_have_text("2 supported · 1 contradicted · 1 unbacked · 3 not checked")
    assert user.find(".fc-draft").text_content() == DRAFT.removeprefix("# ")
    assert user.find("img").count() == 0
    expect(user.find(".fc-draft mark[data-verdict=refuted]")).to_contain_text("1950")
    expect(user.find(".fc-says")).to_contain_text("Harlow Mill closed in 1974.")
    user.expect_verdict("refuted")

    user.page.keyboard.press("n")
    expect(user.find(".fc-draft [aria-current]")).to_have_text("Its owner bred racehorses in Chile.")
    user.page.keyboard.press("n")
    expect(user.find(".fc-draft [aria-current]")).to_have_text("Harlow Mill closed in 1950.")

    rows = list(csv.DictReader(io.StringIO(user.download("Download CSV").removeprefix("\ufeff"))))
    assert [row["line"] for row in rows] == ["1", "3", "4", "4", "6", "6", "6"]
    assert "Harlow Mill closed in 1974." in user.download("Download review report")
    user.button("Send the problems to Annotate").click()
    expect(user.tab).to_contain_text("2 items added")

    user.find(".fc-anyway").nth(1).click()
    expect(counts).to_contain_text("2 not checked")
    before = json.loads(user.download("Download review JSON"))["sentences"]
    review(user, "\n" + DRAFT.replace("1950", "1974"))
    expect(counts).to_contain_text("0 contradicted")
    expect(counts).to_contain_text("2 not checked")
    after = json.loads(user.download("Download review JSON"))["sentences"]
    assert [s["evidence"] for s in after[:4]] == [s["evidence"] for s in before[:4]]
    assert (after[2]["line"], after[4]["status"]) == (5, "supported")


def test_a_review_stops_and_continues(visit):
    user = visit("Review")
    review(user, "Harlow Mill closed in 1950.")
    expect(user.find(".fc-error")).to_contain_text("needs a source")
    user.field("Source").fill(SOURCE)
    review(user, " ".join(f"Harlow Mill closed in {year}." for year in range(1900, 1960)))
    user.find(".fc-draft mark").first.wait_for()
    user.button("Stop").click()
    user.button("Continue the review").wait_for()
    done = user.find(".fc-draft [data-status=contradicted]").count()
    user.button("Continue the review").click()
    user.find(".fc-draft [data-status=contradicted]").nth(done).wait_for()
    user.button("Stop").click()
    verified = [bool(s["evidence"]) for s in json.loads(user.download("Download review JSON"))["sentences"]]
    assert verified == sorted(verified, reverse=True)
    assert done < sum(verified) < 60
