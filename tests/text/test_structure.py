"""Tables, headings, lists and dates in pasted text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck import Source
from factcheck.text.document import read_document

ROWS = ["Town: Tarnby; Deaths: 3; Injuries: 1,400.", "Town: Oak Mere; Deaths: 5; Injuries: 27."]


def read(text):
    return read_document(Source(text), language="en", genre="document")


def rows(text):
    return [sentence.written for sentence in read(text).sentences if sentence.kind == "row"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "table",
    [
        "| Town | Deaths | Injuries |\n|:--|--:|--:|\n| **Tarnby** | 3 | 1,400 |\n| Oak Mere | 5 | 27 |",
        "Town | Deaths | Injuries\nTarnby | 3 | 1,400\nOak Mere | 5 | 27",
        "Town | Deaths | Injuries\n\nTarnby | 3 | 1,400\n\nOak Mere | 5 | 27",
        "Town\tDeaths\tInjuries\nTarnby\t3\t1,400\nOak Mere\t5\t27",
        "Town      Deaths  Injuries\n-----------\nTarnby         3     1,400\nOak Mere       5        27",
        "Town Deaths Injuries\nTarnby 3 1,400\nOak Mere 5 27",
    ],
)
def test_a_pasted_table_ties_each_figure_to_its_row_and_column(table, line_end):
    text = f"It rained.\n\nFlood toll\n(in thousands)\n\n{table}\n\nIt stopped.".replace("\n", line_end)
    document = read(text)
    [found] = document.tables
    assert rows(text) == ROWS
    assert (
        {s.heading for s in document.sentences if s.kind == "row"} == {found.caption} == {"Flood toll (in thousands)"}
    )
    assert all(text[cell.start : cell.end] == cell.text for row in found.rows for cell in row)
    assert document.sentences[-1].text == "It stopped."


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("Town\tDeaths\tInjuries\nTarnby\t\t14\nSelwick\t1\t2", "Town: Tarnby; Injuries: 14."),
        (
            "Town     Deaths  Injuries\nTarnby                 14\nSelwick       1         2",
            "Town: Tarnby; Injuries: 14.",
        ),
        ("| Town | Deaths | Injuries |\n|-|-|-|\n| Tarnby | 14 | |", "Town: Tarnby; Deaths: 14."),
        ("Town | Deaths | Injuries\nTarnby | 14\nSelwick | 1 | 2", "Town: Tarnby | 14."),
        ("2020\t2021\nNorth\t$5\t$6\nSouth\t$7\t$8", "North; 2020: $5; 2021: $6."),
        ("\tSales\t\n\t2020\t2021\nNorth\t5\t6", "North; Sales 2020: 5; Sales 2021: 6."),
        ("In $m\t\tH1 2022\n\tSales\tCosts\nNorth\t5\t6", "In $m: North; H1 2022 Sales: 5; H1 2022 Costs: 6."),
        ("# Ann Lee\n\n| | |\n|---|---|\n| Born | 3 May 1950 |", "Born: 3 May 1950."),
        ("Founded\t1871\nOwner\tAnn Lee\nStaff\t40", "Founded: 1871."),
    ],
)
def test_empty_cells_and_unusual_headers(table, row):
    assert rows(table)[0] == row


@pytest.mark.parametrize(
    "text",
    [
        "Home | News | Sport\nAbout | Contact | Jobs",
        "1.\tThe mill closed.\n2.\tThe bank sold it.\n3.\tIt burned.",
        "\tThe mill closed in the spring of 1950.\n\tThe bank then sold it to a trust.",
        "The mill closed in 1950.  It burned.\nThe bank then sold it.  It is gone.\nNobody was hurt then.  It is well.",
    ],
)
def test_what_only_looks_like_a_table(text):
    assert read(text).tables == ()


def test_a_group_of_rows_ends_at_its_total():
    table = "Accounts\n\n\t2020\t2021\nCosts:\t\t\nRent\t5\t6\nTotal\t5\t6\nProfit\t1\t2"
    assert [s.heading for s in read(table).sentences[-3:]] == ["Accounts: Costs", "Accounts: Costs", "Accounts"]


def test_each_sentence_knows_what_it_stands_under():
    document = read(
        "# Harbour vote\nBy Ana Ruiz\n\nIt met. Those against were:\n- Tom Bell\n\nBackground\nTrade fell.\n\n"
        "Claim\nThe port is closed\n\nRating: False\n\nIt is open.\n\n[4] A note."
    )
    assert document.title == "Harbour vote"
    assert [(s.kind, s.text, s.heading) for s in document.sentences] == [
        ("title", "Harbour vote", None),
        ("sentence", "By Ana Ruiz", None),
        ("sentence", "It met.", None),
        ("sentence", "Those against were:", None),
        ("item", "- Tom Bell", "Those against were:"),
        ("heading", "Background", None),
        ("sentence", "Trade fell.", "Background"),
        ("heading", "Claim", None),
        ("sentence", "The port is closed", "Claim"),
        ("sentence", "Rating: False", "Rating"),
        ("sentence", "It is open.", "Background"),
        ("note", "[4] A note.", None),
    ]


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Published March 3, 2021", "2021-03-03"),
        ("LEEDS, 3rd March 2021 (Post) - The council met.", "2021-03-03"),
        ("Congreso de los Diputados, 30 de agosto de 2016", "2016-08-30"),
        ("Speech of 30 August 2016", "2016-08-30"),
        ("Date: 2021-03-03", "2021-03-03"),
        ("03/04/2021", None),
        ("The Flood of 3 May 1953", None),
        ("Born: 3 May 1950", None),
        ("On 3 May 1953, the river rose.", None),
        ("31 February 2021", None),
    ],
)
def test_a_dateline_dates_the_text_and_an_event_does_not(line, date):
    assert read(f"{line}\n\nRents rose.").date == date


def test_the_models_do_not_read_a_superscript_as_another_digit():
    [sentence] = read("It held 10⁶ cells in 5 m², in 310⁴ homes, or 2.5 × 10^3 and 2³.").sentences
    assert sentence.written == "It held 1000000 cells in 5 m², in 310[4] homes, or 2500 and 2^3."


PARTS = [
    "|",
    " | ",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "  ",
    " ",
    "---",
    "# ",
    "- ",
    "[1] ",
    "Town",
    "ash",
    "2020",
    "$5",
    "3",
    ".",
    ":",
]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PARTS), max_size=60).map("".join))
def test_any_text_keeps_its_offsets_and_its_words(text):
    document = read(text)
    assert all(text[s.start : s.end] == s.text for s in document.sentences)
    assert all(a.end <= b.start for a, b in zip(document.sentences, document.sentences[1:], strict=False))
    assert [c for s in document.sentences for c in s.text if c.isalnum()] == [c for c in text if c.isalnum()]
    assert sum(s.kind == "row" for s in document.sentences) == sum(len(table.rows) for table in document.tables)
    assert all(len(row) == len(table.columns) for table in document.tables for row in table.rows)
