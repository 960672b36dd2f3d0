"""Several sources: which are read, and which decides."""

import pytest

from factcheck.results import to_probabilities
from factcheck.verification.verdicts import combine, leaning, verdict_of

CLAIM = "The Ardle ferry carried 40,000 passengers in 2019."
ABOUT = "The Ardle ferry had its best year in 2019. It carried 40,000 passengers."
LOOKALIKES = [
    "A jury heard that the stolen van carried 12 crates of whisky. The trial began in 2019.",
    "The band sold 40,000 copies of its first album, Passengers. A tour follows in May.",
    "Bryan Ferry has cancelled two concerts. The singer is said to have a cold.",
]


def decided(*sources):
    verdict, _, deciding = combine(dict(enumerate(map(to_probabilities, sources))), range(len(sources)))
    return verdict, deciding


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([(0.03, 0.6, 0.37), (0.95, 0.02, 0.03)], ("supported", (1,))),
        ([(0.05, 0.9, 0.05), (0.95, 0.02, 0.03)], ("conflicting", (1, 0))),
        ([(0.1, 0.62, 0.28), (0.6, 0.1, 0.3)], ("not_enough_evidence", (0, 1))),
        ([(0.1, 0.1, 0.8), (0.1, 0.8, 0.1)], ("refuted", (1,))),
        ([], ("not_enough_evidence", ())),
    ],
)
def test_a_conflict_needs_two_firm_sources(sources, expected):
    assert decided(*sources) == expected


def test_a_near_tie_is_undecided_and_leans():
    near, far = to_probabilities([0.06, 0.49, 0.45]), to_probabilities([0.1, 0.1, 0.8])
    assert verdict_of(near) == "not_enough_evidence"
    assert (leaning(verdict_of(near), near), leaning(verdict_of(far), far)) == ("refuted", None)


def test_sources_that_only_share_words_give_no_verdict(checker):
    result = checker.verify(CLAIM, LOOKALIKES)
    assert result.verdict == "not_enough_evidence"
    assert not result.partly


def test_lookalikes_leave_a_verdict_as_it_was(checker):
    filler = [f"Notice {n}: the reading room closes at five on Fridays." for n in range(90)]
    alone, among = checker.verify(CLAIM, [ABOUT]), checker.verify(CLAIM, [*filler, *LOOKALIKES, ABOUT])
    assert (among.verdict, among.deciding) == ("supported", (93,))
    assert among.probabilities == pytest.approx(alone.probabilities, abs=0.02)
    assert min(sentence.source for sentence in among.evidence) >= len(filler)
    assert len(among.sources) == 94


def test_each_part_of_a_claim_may_have_its_own_source(checker):
    sources = ["The Ardle ferry was launched in 1994.", "The Ardle ferry was sold to Greece in 2011."]
    result = checker.verify("The Ardle ferry was launched in 1994 and was sold to Greece in 2011.", sources)
    assert (result.verdict, sorted(result.deciding), result.spans) == ("supported", [0, 1], ())


def test_a_span_of_words_selects_the_sentences_that_it_touches(checker):
    result = checker.verify(CLAIM, [ABOUT], selected=[(0, 4, 50)], reader="quick")
    assert len(result.evidence) == 2
