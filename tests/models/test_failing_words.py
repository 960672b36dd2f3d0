"""Which words of a claim fail, and quotes."""

import pytest

from factcheck import Source
from factcheck.options import Language
from factcheck.results import Verdict
from factcheck.text.document import read_document
from factcheck.verification import quotes, spans


def matched(claim, source):
    document = read_document(Source(source), language=Language.EN)
    (span,) = quotes.quoted(claim)
    return quotes.match(claim, span, {0: (document, range(len(document.sentences)))})


@pytest.mark.parametrize(
    "source",
    [
        "“We won’t raise fares this year,” said Ida Lorne.",
        'Ida Lorne said: "WE WON\'T RAISE\nFARES THIS YEAR."',
        '"We won\'t raise fares," said Ida Lorne, "this year."',
    ],
)
def test_typography_does_not_change_a_quote(source):
    quote, failing = matched('Lorne said "we won\'t raise fares this year".', source)
    assert (quote.exact, quote.speaker, failing) == (True, "Ida Lorne", [])


def test_a_changed_word_is_shown_beside_the_sources():
    source = 'The fleet is old. Lorne called the delays "a minor problem for commuters" on Monday.'
    quote, (failing,) = matched('Lorne called the delays "a major problem for commuters".', source)
    assert quote.difference == (
        ("both", "a"),
        ("claim", "major"),
        ("source", "minor"),
        ("both", "problem for commuters"),
    )
    assert source[quote.found.start : quote.found.end] == "a minor problem for commuters"
    assert (failing.text, failing.instead) == ("major", "minor")


def test_a_word_left_out_of_a_quote_is_found():
    quote, _ = matched('She said "fares will rise in spring".', '"Fares will not rise in spring," she said.')
    assert not quote.exact
    assert ("source", "not") in quote.difference


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('She sang "Bridge of Sighs" twice.', []),
        ("The workers' union and the owners' club met.", []),
        ('He said "we will [...] win … in the end".', ["we will", "win", "in the end"]),
        ("She called it 'a farce' and «un fraude».", ["a farce", "un fraude"]),
    ],
)
def test_what_counts_as_quoted(claim, expected):
    assert [claim[start:end].strip() for start, end in quotes.quoted(claim)] == expected


def test_a_misquote_is_not_supported(checker):
    source = 'Ida Lorne said that the service was "getting steadily better".'
    wrong, right = (
        checker.verify(f'Lorne said the service was "getting {w} better".', source) for w in ("much", "steadily")
    )
    assert (wrong.verdict, [span.text for span in wrong.spans]) == ("not_enough_evidence", ["much"])
    assert wrong.sources[0].verdict == wrong.verdict
    assert (right.verdict, right.quotes[0].exact) == ("supported", True)


def test_doubts_about_a_speakers_name_fall_on_the_word_that_was_typed():
    (span,) = spans.failing_words(
        "I cut it (twice).", "Ida Lorne cut it (twice).", [0.9, 0.8, 0, 0, 0], Verdict.REFUTED, Language.EN
    )
    assert (span.start, span.end, span.text) == (0, 1, "I")


def test_the_wrong_year_is_marked_and_nothing_else(checker):
    claim = "🚢 The Ardle ferry, built in Greenock, was launched in 1950."
    result = checker.verify(claim, ["The Ardle ferry was built in Greenock. It was launched in 1994."])
    assert [(claim[span.start : span.end], span.verdict) for span in result.spans] == [("1950", "refuted")]


def test_a_claim_that_is_half_backed_is_partly_supported(checker):
    result = checker.verify(
        "The ferry was launched in 1994 and has a cinema on board.", "The ferry was launched in 1994."
    )
    assert (result.verdict, result.partly) == ("not_enough_evidence", True)
    assert "cinema" in " ".join(span.text for span in result.spans)
    assert all(span.start > len("The ferry was launched in 1994") for span in result.spans)


def test_with_nothing_on_it_the_whole_claim_is_marked(checker):
    result = checker.verify("The ferry was launched in 1994.", "Soak the beans overnight.")
    assert ([span.text for span in result.spans], result.partly) == (["The ferry was launched in 1994"], False)
