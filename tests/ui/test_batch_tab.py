import csv
import io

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
    assert set(results[1]) == {"id", "error"}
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
