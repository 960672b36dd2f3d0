"""The reports, the CSV and the terminal's text, on results that are written out here."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest
from lxml.html import fromstring

from factcheck.languages import profile
from factcheck.options import Language
from factcheck.reports import html, terminal, wording
from factcheck.results import (
    Calculation,
    EarlierCheck,
    Evidence,
    FailingWords,
    Place,
    Quote,
    Scan,
    ScannedSentence,
    SourceVerdict,
    Verification,
    Worthiness,
    to_probabilities,
)
from factcheck.reviews import Review, ReviewedSentence
from factcheck.spreadsheet import flatten

CLAIM = "𝐓he mill closed in 1950, and Ruiz called it “a sad day for all”."
MARKUP = '<img src=x onerror="alert(1)"> {{7*7}} {n} <!-- rows -->'
WORTHINESS = Worthiness(score=0.9, worthy=True, threshold=0.4, ensemble="features", components={"tfidf": 0.7})


def source(name, verdict, *shares, url=None):
    return SourceVerdict(name=name, url=url, language="en", verdict=verdict, probabilities=to_probabilities(shares))


def read(source, start, text, attention, location=None, **more):
    place = {"source": source, "start": start, "end": start + len(text), "location": location, "speaker": None}
    return Evidence(**place | more, text=text, retrieval={"score": 0.5}, attention=attention)


def span(words, verdict, instead=None):
    start = CLAIM.index(words)
    return FailingWords(start=start, end=start + len(words), text=words, verdict=verdict, score=0.9, instead=instead)


# The first source is surer that the claim is false, but it is the third that decided.
RESULT = Verification(
    claim=CLAIM,
    language="en",
    verdict="refuted",
    probabilities=to_probabilities([0.1, 0.8, 0.1]),
    sources=(
        source("rumours.txt", "refuted", 0.05, 0.9, 0.05),
        source("menu.txt", "not_enough_evidence", 0, 0, 1),
        source("history.pdf", "refuted", 0.1, 0.8, 0.1, url="https://example.org/history.pdf"),
    ),
    evidence=(
        read(0, 0, "Some say that it never closed.", 1),
        read(2, 0, "The mill opened in 1871.", 0.2, "p. 1"),
        read(2, 100, "It closed in 1962.", 0.7, "p. 4"),
        read(2, 200, "This is a sad day for some.", 0.1, "p. 5", speaker="Tom Bell"),
    ),
    deciding=(2,),
    spans=(span("1950", "refuted", "1962"), span("Ruiz called it", "not_enough_evidence")),
    calculations=(
        Calculation(
            text="1962 − 1871 = 91", inputs=(Place(source=2, start=113, end=117), Place(source=2, start=19, end=23))
        ),
    ),
    quotes=(
        Quote(
            start=CLAIM.index("a sad"),
            end=CLAIM.index("”"),
            exact=False,
            found=Place(source=2, start=208, end=226),
            speaker="Tom Bell",
            difference=(("both", "a sad day for"), ("claim", "all"), ("source", "some")),
        ),
    ),
    earlier_checks=(
        EarlierCheck(
            claim="The mill shut in 1950.",
            title="When did the mill close?",
            rating="False",
            url="https://example.org/check",
            publisher="Tarnby Post",
            date="2020-05-01",
            score=0.9,
            same=True,
        ),
    ),
    worthiness=WORTHINESS,
    models={"reader": "joint-en@1"},
)


def page(result):
    return fromstring(html.report(result.to_dict()))


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


def every_form(result):
    row = " ".join(str(value) for value in flatten(result.to_dict()).values())
    return texts(page(result), "//main")[0], terminal.verification_text(result), row


def test_the_source_that_decided_is_named_and_comes_first():
    for text in every_form(RESULT)[:2]:
        assert "Decided by history.pdf, p. 4." in text
        assert text.index("It closed in 1962.") < text.index("The mill opened in 1871.") < text.index("rumours.txt")
        assert "Nothing on the claim in: menu.txt." in text
        assert text.count("menu.txt") == 1
    row = flatten(RESULT.to_dict())
    cited = [row[name] for name in ("p_refuted", "evidence", "evidence_source", "evidence_location", "opposing")]
    assert cited == [0.8, "It closed in 1962.", "history.pdf", "p. 4", None]


@pytest.mark.parametrize("verdict", ["conflicting", "not_enough_evidence"])
def test_two_sources_that_disagree_are_both_named(verdict):
    sources = (source("rumours.txt", "supported", 0.9, 0.05, 0.05), *RESULT.sources[1:])
    result = replace(RESULT, verdict=verdict, sources=sources, deciding=(0, 2))
    for text in every_form(result)[:2]:
        assert "Backed by rumours.txt. Contradicted by history.pdf, p. 4." in text
    row = flatten(result.to_dict())
    assert (row["evidence_source"], row["opposing_source"]) == ("rumours.txt", "history.pdf")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"verdict": "not_enough_evidence", "partly": True}, "partly supported"),
        ({"verdict": "not_enough_evidence", "leaning": "refuted"}, "a near tie, leaning to refuted"),
        ({}, "contradicted: “1950”. the source has “1962”."),
        ({}, "not backed: “ruiz called it”."),
        ({}, "from “1962” (history.pdf, p. 4); “1871” (history.pdf, p. 1)."),
        ({}, "the words differ in history.pdf, p. 5. said by tom bell."),
        ({}, "rated “false”"),
    ],
)
def test_every_form_gives_the_reasons(change, words):
    for text in every_form(replace(RESULT, **change)):
        assert words in text.lower()


def test_the_words_that_fail_or_differ_are_marked():
    report = page(RESULT)
    assert texts(report, "//blockquote") == [CLAIM]
    assert texts(report, "//blockquote/mark[@data-verdict='refuted']") == ["1950"]
    assert texts(report, "//blockquote/mark[@data-verdict='not_enough_evidence']") == ["Ruiz called it"]
    assert texts(report, "//dd") == ["a sad day for all", "a sad day for some"]
    assert texts(report, "//dd//mark") == ["all", "some"]
    text = terminal.verification_text(RESULT)
    assert "closed in [1950 ✕], and [Ruiz called it ?]" in text
    assert "“a sad day for [some]”" in text


def test_a_users_changes_stand_beside_the_models_own_verdict():
    off, added = RESULT.evidence[2], read(1, 0, "Soup is served.", 1)
    changed = replace(RESULT, verdict="not_enough_evidence", evidence=(RESULT.evidence[1], added)).to_dict()
    changed["changes"] = {"switched_off": [off.to_dict()], "added": [added.to_dict()], "original": RESULT.to_dict()}
    assert flatten(changed)["changed_by_hand"].endswith("The model's own verdict: Refuted.")
    [note] = texts(fromstring(html.report(changed)), "//section[h4[contains(., 'by hand')]]")
    assert "own verdict: ✕Refuted 80%" in note
    assert "Switched offIt closed in 1962." in note
    assert "AddedSoup is served." in note
    assert "by hand" not in html.report(RESULT.to_dict())


def test_markup_stays_text_and_only_web_addresses_are_links():
    result = replace(
        RESULT,
        claim=MARKUP,
        sources=tuple(replace(s, name=MARKUP, url="javascript:alert(1)") for s in RESULT.sources),
        evidence=tuple(replace(e, text=MARKUP, location=MARKUP, speaker=MARKUP) for e in RESULT.evidence),
        spans=(replace(RESULT.spans[0], start=0, end=9, text=MARKUP, instead=MARKUP),),
        earlier_checks=(replace(RESULT.earlier_checks[0], title=MARKUP, publisher=MARKUP, rating=MARKUP),),
    ).to_dict()
    row = {"id": MARKUP, "sheet": MARKUP, "row": 2, "status": "checked", "columns": {MARKUP: MARKUP}, **result}
    for report in (html.report(result, notes=[MARKUP]), html.batch_report([row], notes=[MARKUP])):
        tree = fromstring(report)
        assert texts(tree, "//blockquote") == [MARKUP]
        assert tree.xpath("//img | //script") == []
        assert tree.xpath("//a/@href") == ["https://example.org/check"]


def test_a_result_stored_before_the_newer_fields_still_has_a_report():
    newer = ("deciding", "leaning", "partly", "spans", "calculations", "quotes", "earlier_checks")
    report = html.report({key: value for key, value in RESULT.to_dict().items() if key not in newer})
    assert "It closed in 1962." in report


def test_rows_that_were_read_are_drawn_as_their_table():
    def row(start, town, attention):
        cells = (("Town", town), ("Closed", "1962"))
        return read(2, start, f"{town} | 1962", attention, "p. 2", heading="Mills", cells=cells)

    result = replace(RESULT, evidence=(row(10, "Tarnby", 0.25), row(40, "Oakmere", 0.75)), calculations=(), quotes=())
    report = page(result)
    assert texts(report, "//caption | //th") == ["Mills · p. 2", "Town", "Closed", "Attention"]
    assert texts(report, "//td") == ["Tarnby", "1962", "25%", "Oakmere", "1962", "75%"]
    assert flatten(result.to_dict())["evidence"] == "Town: Oakmere; Closed: 1962."


def test_a_scans_repeats_are_listed_once_under_their_rank():
    def said(text, speaker, rank):
        place = {"start": 0, "end": 1, "location": None, "speaker": speaker}
        return ScannedSentence(**place, text=text, rank=rank, language="en", worthiness=WORTHINESS, models={})

    sentences = (said("Crime fell.", "Ana", 2), said("Tax rose 3%.", "Ana", 1), said("Tax is up 3%.", "Tom", 1))
    scan = Scan(language="en", genre="debate", sentences=sentences)
    report, text = fromstring(scan.to_html()), terminal.scan_text(scan)
    assert texts(report, "//blockquote") == ["Tax rose 3%.", "Crime fell."]
    assert re.findall(r"(\d)\.  0.90  (.*)", text) == [("1", "Ana: Tax rose 3%."), ("2", "Ana: Crime fell.")]
    assert all("Said 2 times, by Ana (1), Tom (1)." in form for form in (report.text_content(), text))
    assert [flatten(sentence.to_dict())["rank"] for sentence in sentences] == [2, 1, 1]


@pytest.mark.parametrize("language", list(Language)[1:])
def test_every_phrase_is_translated_with_the_same_values(language):
    code = Path(wording.__file__)
    tree = ast.parse(code.read_text("utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    phrases = {text for text in constants if isinstance(text, str) and re.match(r"[A-Z]|\w+ {", text)}
    for template in code.with_name("templates").iterdir():
        phrases |= set(re.findall(r'\bt\("([^"]+)"', template.read_text("utf-8")))
    translated = profile(language, "reports", dict[str, str])
    assert translated.keys() == phrases
    assert all(set(re.findall("{.*?}", key)) == set(re.findall("{.*?}", text)) for key, text in translated.items())


def test_a_review_gives_each_problem_its_line_and_the_sources_words():
    def sentence(line, text, gap, **found):
        place = {"start": 0, "end": 1, "location": None, "speaker": None, "line": line, "gap": gap}
        known = {"language": "en", "worthiness": WORTHINESS, "models": {}, "skipped": None, "read_as": None}
        return ReviewedSentence(**known | found, **place, text=text, fingerprint="")

    wrong = {name: value for name, value in vars(RESULT).items() if name != "claim"}
    sentences = (
        sentence(1, "Dear editor,", "## ", skipped="courtesy"),
        sentence(3, CLAIM, "\n\n", **wrong),
        sentence(3, "It paid well.", " ", verdict="not_enough_evidence", read_as="The mill paid well."),
    )
    review = Review(language="en", genre="document", sentences=sentences)
    report = fromstring(review.to_html())
    assert report.find_class("fc-draft")[0].text_content() == f"Dear editor,\n\n{CLAIM} It paid well."
    for text in (texts(report, "//main")[0], terminal.review_text(review)):
        assert "Contradicted: 1. Not backed: 1. Supported: 0. Not checked: 1." in text
        assert text.count("Line 3") == 2
        assert re.search("In history.pdf, p. 4: “?It closed in 1962.", text)
        assert "The mill paid well." in text
        assert "Nothing in the sources bears on this sentence." in text
    row = flatten(sentences[1].to_dict())
    assert (row["line"], row["status"], row["evidence"]) == (3, "contradicted", "It closed in 1962.")
