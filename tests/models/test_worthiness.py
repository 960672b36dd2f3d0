import math

import pytest

from factcheck import InputError
from factcheck.languages import folder
from factcheck.options import Language
from factcheck.worthiness.lexicon import Lexicon

WORTHY = {
    "en": "Unemployment has doubled to 12 percent since this government took office in 2019.",
    "es": "El paro juvenil ha subido un 40% desde 2019 y España es el país con más desempleo de Europa.",
}
UNWORTHY = {"en": "Thank you all for coming tonight.", "es": "Muchas gracias a todos por venir esta noche."}
DEBATE = (
    "MODERATOR: Good evening, and welcome. (APPLAUSE)\n\n"
    "ORSK: Thank you. The city lost 4,000 jobs last year.\n\n"
    "TAMM: I love this city.\n\nORSK: So do I."
)


@pytest.mark.parametrize(
    ("ensemble", "language", "members"),
    [
        ("features", "en", ["transformer", "tfidf", "lexicon"]),
        ("features", "es", ["transformer", "tfidf", "lexicon"]),
        ("context", "en", ["transformer", "previous", "before_previous"]),
        ("transformers", "es", ["transformer", "second_transformer", "third_transformer"]),
    ],
)
def test_each_ensemble_tells_a_claim_from_a_greeting(checker, ensemble, language, members):
    worthy, unworthy = (checker.verify(texts[language], ensemble=ensemble).worthiness for texts in (WORTHY, UNWORTHY))
    assert (worthy.worthy, unworthy.worthy) == (True, False)
    assert list(worthy.components) == members
    assert len(set(worthy.components.values())) == 3


def test_an_ensemble_for_the_other_language_names_the_choices(checker):
    with pytest.raises(InputError, match="Choose from: features, context"):
        checker.verify(WORTHY["en"], ensemble="transformers")


def test_the_context_ensemble_reads_the_sentences_before(checker):
    before = [f"{UNWORTHY['en']} {WORTHY['en']}", f"{WORTHY['en']} {UNWORTHY['en']}"]
    a, b = (checker.verify("It rose again.", context=text, ensemble="context").worthiness.components for text in before)
    assert a["transformer"] == pytest.approx(b["transformer"], abs=1e-3)
    assert a["previous"] > b["previous"]
    assert a["before_previous"] < b["before_previous"]


def test_a_scan_keeps_speakers_and_verifies_only_what_is_worthy(checker):
    scan = checker.scan(DEBATE, ["The city gained 4,000 jobs last year."])
    assert (scan.genre, scan.language) == ("debate", "en")
    assert all(DEBATE[s.start : s.end] == s.text and "APPLAUSE" not in s.text for s in scan.sentences)
    checked = [(s.speaker.upper(), s.text, s.verdict) for s in scan.sentences if s.verdict]
    assert checked == [("ORSK", "The city lost 4,000 jobs last year.", "refuted")]


def test_a_score_is_the_same_alone_and_in_a_scan(checker):
    for sentence in checker.scan(DEBATE).sentences:
        alone = checker.verify(sentence.text, language="en").worthiness.score
        assert sentence.worthiness.score == pytest.approx(alone, abs=1e-3)


def test_a_threshold_moves_the_decisions_and_not_the_scores(checker):
    scan = checker.scan(DEBATE)
    assert all(s.worthiness.worthy for s in scan.at(0).sentences)
    assert not any(s.worthiness.worthy for s in scan.at(1).sentences)
    assert [s.worthiness.score for s in scan.at(1).sentences] == [s.worthiness.score for s in scan.sentences]


@pytest.mark.parametrize(
    ("text", "message"), [(" \n", "no text to scan"), ("We won it.\n\n" * 20_001, "20,000")], ids=["blank", "long"]
)
def test_a_scan_refuses_what_it_cannot_take(checker, text, message):
    with pytest.raises(InputError, match=message):
        checker.scan(text, genre="document")


def test_explanations_name_what_moved_a_member(checker):
    reasons = checker.explain(WORTHY["en"], language="en")
    assert dict(reasons["tfidf"])["percent"] > 0
    assert dict(reasons["lexicon"])["figures"] > 0
    assert checker.explain(WORTHY["en"], language="en", ensemble="context") == {}


def test_a_dic_file_gives_stems_phrases_and_exact_words():
    dic = "%\r\n1\tmoney\r\n\t20\thedge (Hedges)\r\n%\r\ntax*\t1\r\ntaxi\t20\r\nkind of\t20\r\ncash\t1\t20\r\n"
    lexicon = Lexicon(dic)
    counts = dict(zip(lexicon.names, lexicon.count("Taxes, a taxi, cash: kind of 5% in 2020."), strict=True))
    assert (counts["money"], counts["hedge (Hedges)"], counts["figures"], counts["years"]) == (2, 3, 2, 1)
    assert lexicon(["tax"])[0, 0].item() == pytest.approx(math.log(2))


def test_a_file_that_is_no_dic_is_refused():
    with pytest.raises(InputError, match=r"not a \.dic"):
        Lexicon("word,category\ntax,money\n")


def test_both_word_lists_have_the_same_categories():
    english, spanish = (Lexicon((folder(one) / "lexicon.dic").read_text(encoding="utf-8")) for one in Language)
    assert english.names == spanish.names
    assert {"negation", "money", "hedging"} <= set(english.names)
