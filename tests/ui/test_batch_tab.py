import csv
import io
import re

import openpyxl
from driving import CLOSED, json_lines
from playwright.sync_api import expect

TABLE = (
    f"ID;Claim;Source\r\na;The mill closed in 1950.;{CLOSED}\r\nb;;{CLOSED}\r\n=c;The toll rose to £4 last year.;\r\n"
)


def test_a_bad_row_gets_its_error_and_the_rest_go_on(visit, server):
    user = visit("Batch")
    user.upload("Choose a table", claims_csv=TABLE.encode("utf-8-sig"))
    user.button("Check every row").click()
    user.expect_verdict("refuted")
    results = json_lines(user.download("Download JSON Lines"))
    assert [(row["id"], row.get("verdict")) for row in results] == [("a", "refuted"), ("b", None), ("=c", None)]
    assert (results[1]["row"], results[1]["status"]) == (3, "error")
    rows = csv.DictReader(io.StringIO(user.download("Download CSV").removeprefix("\ufeff")))
    assert [(row["id"], row["evidence"]) for row in rows] == [("a", CLOSED), ("b", ""), ("'=c", "")]
    assert "The toll rose to £4 last year." in user.download("Download batch report")
    assert not list(server.disk.rglob("*.csv"))

    user.button("Send every row to Annotate").click()
    expect(user.tab).to_contain_text("2 items added")


def test_a_table_with_no_claims_lists_its_columns(visit):
    user = visit("Batch")
    user.button("Check every row").click()
    expect(user.find(".fc-error")).to_have_text("Choose a table first.")
    user.upload("Choose a table", people_csv="name,town\nAda,Harlow\n")
    expect(user.find(".fc-error").first).to_contain_text("town")


def test_after_stop_every_download_has_every_row(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "March"
    book.active.append(["Claim", "Source text", "Language", "Desk"])
    for n in range(2, 42):
        book.active.append([f"The mill closed in {1900 + n}.", "=A1" if n in (3, 41) else None, "en-US", f"d{n}"])
    book.save(file)
    user = visit("Batch")
    user.upload("Choose a table", claims_xlsx=file.getvalue())
    expect(user.tab).to_contain_text("Source text (as source), Language. Not used, and kept in the results: Desk.")
    held = []

    def hold_the_second_part(route):
        held.append(route) if "in 1918." in route.request.post_data else route.continue_()

    user.page.route(re.compile("page_check_rows$"), hold_the_second_part)
    with user.page.expect_request(lambda request: "in 1918." in (request.post_data or "")):
        user.button("Check every row").click()
    user.button("Stop").click()
    held[0].continue_()
    expect(user.button("Check the other 24 rows")).to_be_visible()

    expected = ["checked", "error", *["checked"] * 14, *["not_checked"] * 23, "error"]
    results = json_lines(user.download("Download JSON Lines"))
    assert [row["status"] for row in results] == expected
    assert [(row["sheet"], row["row"], row["claim"]) for row in results][-1] == (
        "March",
        41,
        "The mill closed in 1941.",
    )
    rows = list(csv.DictReader(io.StringIO(user.download("Download CSV").removeprefix("\ufeff"))))
    assert [(row["status"], row["Desk"]) for row in rows] == [(status, f"d{n}") for n, status in enumerate(expected, 2)]
    with user.page.expect_download() as started:
        user.button("Download Excel").click()
    header, *cells = openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes())).active.values
    assert [row[header.index("status")] for row in cells] == expected
    report = user.download("Download batch report")
    assert "15 of 40 rows checked" in report
    assert report.count("<b>Not checked</b>") == 23

    user.tab.get_by_role("combobox", name="Show").select_option("error")
    expect(user.find(".fc-item")).to_contain_text(["March · Row 3"])


def test_a_link_is_fetched_when_the_user_asks(visit, wiki):
    user = visit("Batch")
    user.upload("Choose a table", links_csv=f"claim,source\nThe mill closed in 1950.,{wiki.url}/Harlow_Mill\n")
    user.button("Check every row").click()
    expect(user.find(".fc-detail .fc-error")).to_contain_text("only a link")
    user.field("Fetch links").check()
    user.button("Check every row").click()
    user.expect_verdict("refuted")
    expect(user.find(".fc-detail")).to_contain_text(CLOSED)
