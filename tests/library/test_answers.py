import json
import pickle

import pytest

from factcheck import FactChecker, InputError, Source, run_batch
from factcheck.cli import main
from factcheck.paths import ASSETS

MILL = "3 May 2021\n\nHarlow Mill stands by the river. Harlow Mill closed in 1974, after orders fell."
RUMOUR = "Harlow's tap water causes cancer."
QUICK = {"reader": "quick"}


@pytest.fixture
def desk(library, write):
    write("news/mill.txt", MILL)
    write("news/leaflet.txt", f"Read this and share it. {RUMOUR}")
    write("news/french.txt", "Le moulin de Harlow Mill a fermé ses portes en 1950, après la baisse des commandes.")
    checks = write("news/checks.csv", f"claim,rating,url\n{RUMOUR},False,https://example.org/water\n")
    library.add(checks.parent, checks=checks)
    return FactChecker.load(library=library.folder)


def test_evidence_cites_the_document_and_its_date_after_the_sources_given(desk):
    result = desk.verify("Harlow Mill closed in 1950.", "The Wend ferry carries 40 cars.", **QUICK)
    assert (result.verdict, result.deciding, result.earlier_checks) == ("refuted", (1,), ())
    own, found = result.sources
    assert (own.from_library, found.name, found.date) == (None, "news/mill.txt", "2021-05-03")
    assert {found.from_library.text[e.start : e.end] == e.text for e in result.evidence if e.source == 1} == {True}
    assert "news/mill.txt" in result.to_html()


def test_evidence_keeps_its_page(library):
    path = ASSETS.parent / "tests/fixtures/files/pdf-sentence-over-footnote.pdf"
    source = Source.from_file(path)
    library.add(path)
    assert source.marks
    assert library.search(source.text[:200]) == [source]


def test_a_claim_that_it_has_nothing_on_is_undecided_and_it_can_be_left_out(desk):
    result = desk.verify("Quinces ripen in October.", **QUICK)
    assert (result.verdict, [source.name for source in result.sources]) == ("not_enough_evidence", ["archive"])
    assert desk.verify(RUMOUR, library=False).verdict is None
    with pytest.raises(InputError, match=r"FactChecker\.load"):
        desk.verify(RUMOUR, library="another/folder")


def test_a_debunked_claim_shows_its_check_and_its_wording_is_no_evidence(desk, capsys):
    assert main(["verify", RUMOUR, "--library", str(desk.library.folder), "--reader", "quick", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["verdict"], result["evidence"]) == ("not_enough_evidence", [])
    assert [(c["rating"], c["url"]) for c in result["earlier_checks"]] == [("False", "https://example.org/water")]


def test_a_scanned_sentence_shows_its_check_however_it_scores(desk):
    job = pickle.loads(pickle.dumps(desk.start_scan(f"Good evening. {RUMOUR}", threshold=1, **QUICK)))
    job.finish(desk)
    found = [(len(s.earlier_checks), s.verdict) for s in job.result().sentences]
    assert found == [(0, None), (1, "not_enough_evidence")]


def test_a_draft_is_no_evidence_for_itself_and_is_read_again_when_the_library_grows(desk, write):
    draft = "The Wend ferry carries 40 cars. Harlow Mill closed in 1974."
    desk.library.add(write("draft.txt", draft))
    first = desk.review(draft, **QUICK)
    assert [s.status for s in first.sentences] == ["unbacked", "supported"]
    desk.library.add(write("ferry.txt", "The Wend ferry has room for 40 cars."))
    assert [s.status for s in desk.review(draft, earlier=first, **QUICK).sentences] == ["supported"] * 2


def test_a_batch_does_not_resume_with_another_library(desk, write, tmp_path):
    table, output = write("claims.csv", "claim\nHarlow Mill closed in 1974."), tmp_path / "out.jsonl"
    for _ in range(2):
        run_batch(desk, table, output, **QUICK)
    assert json.loads(output.read_text())["verdict"] == "supported"
    desk.library.remove("news/mill.txt")
    with pytest.raises(InputError, match="already exists"):
        run_batch(desk, table, output, **QUICK)
