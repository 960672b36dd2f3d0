import csv
import io
import re

from annotating import (
    VERDICTS,
    answered,
    claim_reviews,
    expect_answered,
    export,
    press,
    queue,
    sentence,
    sign,
    take_in,
    year,
)
from driving import as_json_lines, json_lines
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from factcheck.cli import main


def expect_kappas(user, row, first, second):
    per_sentence = ([mark == number for mark in marks for number in "01"] for marks in (first[2], second[2]))
    labels = [(first[0], second[0]), tuple(per_sentence), (first[1], second[1])]
    verdict, evidence, worthy = (f"{cohen_kappa_score(list(a), list(b)):.2f}" for a, b in labels)
    expect(user.find("tr", row).locator("b")).to_have_text([verdict, evidence, re.compile("."), worthy])


def test_a_lead_settles_eight_disputes_and_exports_twenty_items(visit, tmp_path):
    ann = ("ssrn" + "ssrr" + "srn" * 4, "1111" + "1011" + "10" * 6, "1111" + "1111" + "01" * 6)
    bob = ("rrnr" + "ssrr" + "srn" * 4, "1110" + "0111" + "10" * 6, "1111" + "1101" + "01" * 6)
    exports = answered("Ann", *ann), answered("Bob", *bob)
    rows = queue(20)
    exports[0][7]["spans"] = [year(rows[7])]
    exports[1][7]["spans"] = [{"start": 0, "end": 5, "verdict": "refuted"}, year(rows[7])]
    exports[0][9]["spans"] = [year(rows[9])]
    lead = visit("Annotate")
    take_in(lead, *exports)
    sign(lead, "Lee")
    expect_kappas(lead, "Ann and Bob", ann, bob)
    lead.button("Settle 8 disagreements").click()

    expect(lead.find(".fc-others")).to_contain_text(re.compile("Ann.*Supported.*Bob.*Refuted", re.DOTALL))
    expect(lead.find(".fc-answer [aria-pressed=true]")).to_have_text("WWorth it")
    expect(lead.find(".fc-sentence[aria-pressed=true]")).to_have_text("Depot 0 opened in 1900.")
    steps = [
        (8, "verdict", "r"),
        (7, "verdict", "s"),
        (6, "verdict", "c"),
        (5, "verdict, worthiness", "r"),
        (5, "worthiness", "u"),
        (4, "worthiness", "w"),
        (3, "worthiness", "w"),
        (2, "evidence", "1"),
        (2, "evidence", "m"),
        (1, "failing words", "f"),
    ]
    for still_open, asked, key in steps:
        expect(lead.find("[data-figure=disputes]")).to_have_text(f"Open disputes: {still_open} of 8")
        expect(lead.find(".fc-asked")).to_have_text(f"To settle: {asked}")
        lead.find(".fc-verdict").wait_for()
        press(lead, key)
    expect(lead.tab).to_contain_text("All settled")
    expect(lead.find("[data-figure=disputes]")).to_have_text("Open disputes: 0 of 8")
    expect_kappas(lead, "Ann and Bob", ann, bob)

    team = export(lead)
    assert [line["verdict"] for line in team] == [VERDICTS[key] for key in "rscr" + ann[0][4:]]
    assert [line["worthy"] for line in team] == [flag == "1" for flag in "1110" + "1111" + ann[1][8:]]
    assert [line["evidence"] for line in team] == [[sentence(r, int(m))] for r, m in zip(rows, ann[2], strict=True)]
    assert {n: line["spans"] for n, line in enumerate(team) if line["spans"]} == {n: [year(rows[n])] for n in (7, 9)}
    assert [line["settled"] for line in team] == [True] * 8 + [False] * 12
    table = csv.DictReader(io.StringIO(lead.download("Export CSV").removeprefix("\ufeff")))
    assert [row["verdict"] for row in table] == [line["verdict"] for line in team]
    assert [author["name"] for author in claim_reviews(lead)[0]["author"]] == ["Bob", "Lee"]

    # The command makes the same set from the three people's own exports, and one's own needs no server.
    lead.page.route("**/call/**", lambda route: route.abort())
    lead.field("Whose answers to export").select_option("mine")
    paths = [tmp_path / f"{name}.jsonl" for name in ("ann", "bob", "lee", "merged")]
    for path, lines in zip(paths, [*exports, export(lead)], strict=False):
        path.write_text(as_json_lines(lines), encoding="utf-8")
    assert main(["merge", *map(str, paths[:3]), "--output", str(paths[3])]) == 0
    for by_command, by_page in zip(json_lines(paths[3].read_text(encoding="utf-8")), team, strict=True):
        same = ["id", "annotator", "verdict", "worthy", "evidence", "spans", "settled", "disputed", "answered_at"]
        assert [by_command[name] for name in same] == [by_page[name] for name in same]

    other = visit("Annotate")
    take_in(other, team)
    expect(other.find("[data-figure=disputes]")).to_have_text("Open disputes: 0 of 8")
    assert export(other) == team


def test_an_annotator_who_settles_keeps_the_first_answer_for_kappa(visit):
    user = visit("Annotate")
    mine, theirs = ("srrn", "1100", "1110"), ("srnn", "1100", "1111")
    take_in(user, answered("first", *mine))
    before = export(user)
    take_in(user, answered("second", *theirs))
    assert export(user) == before
    user.button("Settle 2 disagreements").click()
    press(user, "n")
    user.tab.get_by_role("group", name="second").get_by_role("button", name="Use these marks").click()
    expect(user.tab).to_contain_text("All settled")
    expect_kappas(user, "first and second", mine, theirs)
    user.field("Whose answers to export").select_option("mine")
    *_, third, fourth = export(user)
    assert (third["verdict"], third["before_settling"]["verdict"]) == ("not_enough_evidence", "refuted")
    assert fourth["evidence"] == [sentence(fourth, 1)]


def test_a_newer_export_updates_a_person_who_can_be_renamed_or_removed(visit):
    user = visit("Annotate")
    dee, old, new = (("srns", "1010", "0101"), ("rrnn", "1011", "0111"), ("srnn", "1010", "0111"))
    take_in(user, answered("Dee", *dee), answered("Carl", *old))
    sign(user, " dee")
    expect(user.field("Your name")).to_have_value("Dee")
    expect_answered(user, 4, 4)
    expect_kappas(user, "Carl and Dee", old, dee)

    take_in(user, answered("carl", *new, day=2))
    expect(user.tab).to_contain_text("4 updated")
    expect_kappas(user, "Carl and Dee", new, dee)
    take_in(user, answered("Carl", *old))
    expect(user.tab).to_contain_text("4 already here")
    user.field("Whose answers to export").select_option("team")
    carl = export(user)[0]["answers"][0]
    assert (carl["verdict"], [version["verdict"] for version in carl["history"]]) == ("supported", ["refuted"])

    take_in(user, answered("Charles", *dee, day=3), answered("Eve", "srnsr", "10101", "01011"))
    expect(user.find("tr", "Krippendorff's alpha").locator("b").last).to_have_text("1.00")
    user.page.on("dialog", lambda dialog: dialog.accept("CARL"))
    user.find("summary", "People").click()
    user.button("Rename Charles").click()
    expect_kappas(user, "Carl and Dee", dee, dee)
    user.button("Remove Eve").click()
    expect(user.find("tbody tr", " and ")).to_have_count(1)
    user.settle()
    user.page.reload()
    user.open("Annotate")
    user.field("Whose answers to export").select_option("team")
    lines = export(user)
    assert [line["annotator"] for line in lines] == ["Carl, Dee"] * 4
    assert len(lines[0]["answers"][0]["history"]) == 2
