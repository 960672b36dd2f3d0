import pytest
from driving import CLOSED, Server, json_lines
from playwright.sync_api import expect

from factcheck import Library

CLAIM = "The mill closed in 1974."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "mill.txt").write_text(f"3 May 2021\n\nThe mill stands by the river. {CLOSED}")
    (folder / "checks.csv").write_text(f"claim,rating\n{CLAIM},True")
    library = Library.open(folder / "Wend archive", create=True)
    library.add(folder / "mill.txt", checks=folder / "checks.csv")
    with Server(folder, FACTCHECK_LIBRARY=str(library.folder)) as server:
        yield server


def test_a_library_s_source_can_be_questioned_sent_on_and_left_out(visit):
    user = visit("Verify")
    box = user.page.get_by_label("Also search the library: Wend archive")
    expect(box).to_be_checked()
    user.verify(CLAIM)
    user.expect_verdict("supported")
    expect(user.find(".fc-verdict")).to_contain_text("mill.txt")
    expect(user.find(".fc-earlier .fc-rating")).to_have_text("True")
    user.button("Switch off").first.click()
    expect(user.find(".fc-change")).to_contain_text("1 sentence switched off")
    assert [check["rating"] for check in user.result()["earlier_checks"]] == ["True"]
    user.button("Send to Annotate").click()
    expect(user.tab).to_contain_text("1 item added")

    user.verify("Quinces ripen in October.")
    user.expect_verdict("not_enough_evidence")
    box.uncheck()
    expect(user.find(".fc-outdated")).to_be_visible()
    user.verify(CLAIM)
    expect(user.tab).to_contain_text("No verdict without a source")
    user.open("Annotate")
    user.field("Your name").fill("desk")
    user.field("Your name").press("Enter")
    expect(user.tab).to_contain_text(CLOSED)


def test_scan_review_and_batch_search_it(visit):
    user = visit("Scan")
    user.field("Text to scan").fill(f"Good evening. {CLAIM}")
    user.button("Scan the text").click()
    user.expect_verdict("supported")
    expect(user.find(".fc-earlier .fc-rating")).to_have_text("True")

    user.open("Review")
    user.field("Draft").fill("The mill closed in 1950.")
    user.button("Review the draft").click()
    expect(user.find(".fc-counts")).to_contain_text("1 contradicted")

    user.open("Batch")
    user.upload("Choose a table", claims_csv=f"claim\n{CLAIM}")
    user.button("Check every row").click()
    user.expect_verdict("supported")
    assert json_lines(user.download("Download JSON Lines"))[0]["sources"][0]["name"] == "mill.txt"
