"""The reports, the CSV and the terminal's text, on results that are written out here."""

from dataclasses import replace

import pytest
from lxml.html import fromstring

from factcheck.reports import html, terminal
from factcheck.results import (
    Calculation,
    EarlierCheck,
    Evidence,
    FailingWords,
    Place,
    Quote,
    SourceVerdict,
    Verification,
    Worthiness,
    to_probabilities,
)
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


def test_a_conflict_names_both_sources():
    sources = (source("rumours.txt", "supported", 0.9, 0.05, 0.05), *RESULT.sources[1:])
    result = replace(RESULT, verdict="conflicting", sources=sources, deciding=(0, 2))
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
    for report in (html.report(result, notes=[MARKUP]), html.batch_report([result], notes=[MARKUP])):
        tree = fromstring(report)
        assert texts(tree, "//blockquote") == [MARKUP]
        assert tree.xpath("//img | //script") == []
        assert tree.xpath("//a/@href") == ["https://example.org/check"]


def test_a_result_stored_before_the_newer_fields_still_has_a_report():
    newer = ("deciding", "leaning", "partly", "spans", "calculations", "quotes", "earlier_checks")
    report = html.report({key: value for key, value in RESULT.to_dict().items() if key not in newer})
    assert "It closed in 1962." in report
