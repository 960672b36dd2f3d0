from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.options import Language
from factcheck.sources.source import Source
from factcheck.text.content import Mark
from factcheck.text.sentences import split


def texts(text, language=Language.EN):
    return [sentence.text for sentence in split(Source(text), language)]


# "¦" stands where a sentence ends.
@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Smith met Gov. Lee on Jan. 5.¦ They spoke at 3 p.m. in St. Louis.",
        "J. K. Rowling and J. A. Smith met John F. Kennedy Jr. there.¦ It rained.",
        "I will write to my right hon. Friend.¦ He fought in World War II.¦ Smith did not.",
        "He left the U.S.¦ The U.S. Army stayed.",
        "Prices rose 3.5% to $4.20.¦ 12 shops closed.",
        "See Fig. 2 and No. 5 in Jones et al. (2020), e.g. Table 1.¦ He said no.¦ Five left.",
        "E. coli grew in approx. five days.¦ mRNA levels fell.¦ p53 rose.",
        "We sold pears, plums, etc. in May.¦ We sold figs, etc.¦ Smith bought them.",
        '"Why?" he asked.¦ "Because!"¦ She left.',
        "Well... maybe not.¦ It waited...¦ Then it went.",
        "The mill closed.[1][2]¦ It was sold.3,4¦ It burned.²¦ Nobody came.",
        "Visit example.com/a.b?c=1 today.¦ Write to a.b@example.com.",
        "the mill closed in 1950.¦ dr. lee bought it.¦ why?¦ nobody knows",
        "The treaty was signed in the spring by President\nLincoln and ratified by the Senate in\n1863.¦ It held.",
        "The number of working looms rose to\n42.¦ Then it fell.",
        "History¦\nThe mill closed in 1950.¦\n\nLater use¦\n\nIt is a museum.",
        "Annual Report of the Harbour Board¦\nRevenue rose 3%.",
        "# History¦\nthe mill closed.",
        "We need:¦\n- flour¦\n- two eggs¦\n1. Mix them.¦\n2. Bake it",
        "Population: 1,200¦\nArea: 30 km²¦\nFounded: 1871",
        "Unemployment fell to 4% in 2020¦\nCrime rose by a third last year¦\nTaxes doubled under the mayor",
        "It closed.¦\r\nIt was sold to a\r\nbank.¦\r\n\r\nThe end",
    ],
)
def test_english(marked):
    assert texts(marked.replace("¦", "")) == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize(
    "marked",
    [
        "El Sr. García y la Dra. Ruiz viajaron a EE. UU. en 2019.¦ ¿Por qué?¦ ¡Nadie lo sabe!",
        "Costó 1.200,50 euros, según la pág. 3 del art. 12.¦ Vive en EE.UU.¦ El resto no.",
        "Las FF. AA. tienen aprox. 120.000 miembros.¦ CC. OO. Madrid lo niega.¦ Fue en los JJ. OO.¦ El resto no.",
        "Se fundó en el 200 a. C. por los romanos.¦ «Es falso», dijo.",
    ],
)
def test_spanish(marked):
    assert texts(marked.replace("¦", ""), Language.ES) == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize("text", ["x" * 5_000, "one clause, and then another, " * 200 + "end."])
def test_an_overlong_sentence_is_windowed_with_nothing_lost(text):
    windows = texts(text)
    assert max(map(len, windows)) <= 600
    assert "".join(windows).replace(" ", "") == text.replace(" ", "")


def test_unpunctuated_speech_is_cut_where_a_clause_starts():
    clause = "and we built four hundred new homes on the old mill site in the last two years of my term as mayor "
    units = texts(clause * 10)
    assert all(unit.startswith("and we built") and len(unit) <= 260 for unit in units)


def test_the_last_line_of_a_long_source_is_kept():
    assert texts("Five more words go here. " * 15_000 + "The mill closed")[-1] == "The mill closed"


def test_a_sentence_takes_the_page_on_which_it_starts():
    source = Source("It opened. It closed in 1950. It burned.", marks=(Mark(0, "p. 1"), Mark(21, "p. 2")))
    assert [sentence.location for sentence in split(source, Language.EN)] == ["p. 1", "p. 1", "p. 2"]


PIECES = ["Dr.", "U.S.", "word", "The", "3.5", ". ", "? ", "…", '"', "\n", "\r\n", "\n\n", "- ", " ", "😀", "é" * 350]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=60).map("".join), st.sampled_from(Language))
def test_offsets_are_exact_and_no_letter_is_lost(text, language):
    sentences = split(Source(text), language)
    assert all(s.text == text[s.start : s.end] == s.text.strip() and len(s.text) <= 600 for s in sentences)
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    assert [c for s in sentences for c in s.text if c.isalnum()] == [c for c in text if c.isalnum()]


def test_an_abbreviation_after_a_hyphen_ends_no_sentence():
    text = "The ex-Gov. Ruiz lives in Kansas City-St. Joseph. He retired."
    assert [s.text for s in split(Source(text), Language.EN)] == [text[:-12], "He retired."]
