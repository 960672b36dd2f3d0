import io
import json

import openpyxl
import pytest

from factcheck.library.checks import Check, read_checks

CLAIM = "Harlow's tap water causes cancer."
CHECK = Check(CLAIM, "Is the water safe?", "False", "https://example.org/water", "Wend Post", "2021-05-03")
REVIEW = {
    "@type": "ClaimReview",
    "claimReviewed": CLAIM,
    "name": CHECK.title,
    "reviewRating": {"@type": "Rating", "ratingValue": 1, "alternateName": "False"},
    "url": CHECK.url,
    "author": {"@type": "Organization", "name": "Wend Post"},
    "datePublished": "2021-05-03T09:00:00Z",
    "itemReviewed": {"author": {"name": "A leaflet"}, "datePublished": "2021-04-01"},
}
HEADERS = [name.title() for name in vars(CHECK)]
MICRODATA = f"""<html><head><title>{CHECK.title}</title><link rel=canonical href="{CHECK.url}"></head><body>
<div itemscope itemtype="https://schema.org/ClaimReview"><p itemprop=claimReviewed>{CLAIM}</p>
<p itemprop=itemReviewed itemscope><time itemprop=datePublished datetime=2021-04-01></time></p>
<time itemprop=datePublished datetime=2021-05-03></time>
<p itemprop=author itemscope><b itemprop=name>Wend Post</b></p>
<p itemprop=reviewRating itemscope><meta itemprop=alternateName content=False></p></div></body></html>"""
PAGE = f"""<html><script type="application/ld+json">{json.dumps({"@graph": [REVIEW]})}</script>
<body><p>{CLAIM} That is what a leaflet says.</p></body></html>"""


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(HEADERS)
    book.active.append(list(vars(CHECK).values()))
    book.save(file)
    return file.getvalue()


FORMS = {
    "one.json": json.dumps(REVIEW).encode(),
    "feed.json": json.dumps({"dataFeedElement": [{"item": [REVIEW]}]}, indent=1).encode("utf-16"),
    "lines.jsonl": f"{json.dumps(REVIEW)}\n\n{json.dumps(REVIEW)}\n".encode(),
    "rows.jsonl": json.dumps(vars(CHECK)).encode(),
    "page.html": PAGE.encode(),
    "microdata.html": MICRODATA.encode(),
    "table.csv": f"Our checks\r\n{';'.join(HEADERS)}\r\n{';'.join(vars(CHECK).values())}\r\n".encode("utf-8-sig"),
    "table.xlsx": workbook(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_check_and_is_never_a_document(name, library, write):
    assert read_checks(FORMS[name], name) == ([CHECK], [])
    library.add(write(name, FORMS[name]))
    assert [(entry.documents, entry.checks) for entry in library.entries()] == [(0, 1)]


def test_a_fact_check_saved_as_text_is_known_by_its_labels(library, write):
    library.add(write("saved.md", f"# Is it safe?\n\n## Claim\n\n{CLAIM}\n\n**Verdict:** False\n\n{CLAIM}"))
    assert library.search(CLAIM) == []
    assert [(c.claim, c.rating, c.same) for c in library.earlier_checks(CLAIM)] == [(CLAIM, "False", True)]


def test_bad_rows_and_files_are_named(library, write):
    files = [write("a.csv", f"claim,rating\n,True\n{CLAIM},False"), write("b.csv", "text,rating\nx,y")]
    rows, table, page = library.add(checks=[*files, write("c.html", "<html><p>No markup is here.</p></html>")])
    assert (rows.state, table.state, page.state) == ("added", "failed", "failed")
    assert rows.problems[0].startswith("a.csv: Row 2: The claim is empty")
    assert 'no "claim" column' in table.problems[0]
    assert "no ClaimReview" in page.problems[0]


def test_an_annotator_s_export_is_read_back(library, write):
    exported = {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "claimReviewed": CLAIM,
        "reviewRating": {"@type": "Rating", "alternateName": "Refuted"},
        "author": [{"@type": "Person", "name": "desk"}],
        "datePublished": "2021-05-03",
    }
    library.add(checks=write("claimreview.json", json.dumps([exported])))
    (check,) = library.earlier_checks(CLAIM)
    assert (check.rating, check.publisher, check.date, check.same) == ("Refuted", "desk", "2021-05-03", True)


@pytest.mark.parametrize(
    ("claim", "same"),
    [
        ("The tap water in Harlow gives people cancer.", True),
        ("Harlow's tap water does not cause cancer.", True),
        ("#HarlowTapWater causes cancer!!! https://example.org/x", True),
        ("Harlow's tap water causes baldness.", False),
        ("Leeds's tap water causes cancer.", False),
        ("Harlow's tap water costs more this year.", False),
        ("Harlow has tap water.", False),
    ],
)
def test_only_the_same_claim_is_the_same(claim, same, library, write):
    library.add(checks=write("one.json", FORMS["one.json"]))
    assert [check.same for check in library.earlier_checks(claim, language="en")] == [same]
