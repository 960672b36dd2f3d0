import datetime

import pytest

from factcheck.figures.dates import relative_dates
from factcheck.figures.notation import notation, notation_of
from factcheck.options import Language

EN, ES = Language.EN, Language.ES


def only(text, language=EN):
    (quantity,) = notation_of(text, language).read(text)
    return quantity


@pytest.mark.parametrize(
    ("text", "language", "value", "unit", "bound"),
    [
        ("$8.7m", EN, 8.7e6, "$", "exact"),
        ("8.7 m", EN, 8.7, "m", "exact"),
        ("CHF 3.1 billion", EN, 3.1e9, "CHF", "exact"),
        ("twelve hundred", EN, 1200, "", "exact"),
        ("twenty-five percent", EN, 25, "%", "exact"),
        ("−$3 million", EN, -3e6, "$", "exact"),
        ("more than six-fold", EN, 6, "times", "over"),
        ("nearly doubled", EN, 2, "times", "nearly"),
        ("half a million", EN, 5e5, "", "exact"),
        ("5 percentage points", EN, 5, "points", "exact"),
        ("$40 billion to $50 billion", EN, 4e10, "$", "between"),
        ("3 billones de euros", ES, 3e12, "€", "exact"),
        ("2.500 millones", ES, 2.5e9, "", "exact"),
        ("dos mil millones", ES, 2e9, "", "exact"),
        ("1.250.000 euros", ES, 1.25e6, "€", "exact"),
        ("1,250,000 pesos", ES, 1.25e6, "$", "exact"),
        ("4,5 %", ES, 4.5, "%", "exact"),
        ("más del doble", ES, 2, "times", "over"),
    ],
)
def test_a_figure_is_read_whole(text, language, value, unit, bound):
    found = only(text, language)
    assert (found.value, found.unit, found.bound) == (pytest.approx(value), unit, bound)
    assert (found.start, found.end) == (0, len(text))


@pytest.mark.parametrize(
    "text", ["in 2019", "COVID-19", "won 3-1", "at 10:30", "1/2/2020", "one of them", "see[4]", "10^6"]
)
def test_years_codes_and_scores_are_no_figures(text):
    assert notation(EN).read(text) == []


@pytest.mark.parametrize(
    ("figure", "value", "holds"),
    [
        ("$19.98 million", 19_984_378, True),
        ("$19.97 million", 19_984_378, False),
        ("12%", 12.4, True),
        ("12%", 12.7, None),
        ("4", 5, False),
        ("about 10", 9.94, True),
        ("about 16", 9.94, False),
        ("nearly 100", 96, True),
        ("nearly 100", 120, False),
        ("between 60 and 70", 71.3, False),
        ("more than 300", 300, False),
    ],
)
def test_a_figure_is_held_to_the_precision_that_it_was_given(figure, value, holds):
    assert only(figure).admits(value) is holds


@pytest.mark.parametrize(
    ("heading", "scale"),
    [("(in thousands, except per share)", 1e3), ("$'000", 1e3), ("Sales (£m)", 1e6), ("seen in millions of homes", 1)],
)
def test_a_heading_sets_a_scale(heading, scale):
    assert notation(EN).stated_scale(heading) == scale


@pytest.mark.parametrize(
    ("heading", "unit"), [("In millions of CHF", "CHF"), ("Area (km²)", "km**2"), ("Zone EUR", "")]
)
def test_a_heading_sets_a_unit(heading, unit):
    assert notation(EN).stated_unit(heading) == unit


@pytest.mark.parametrize(
    ("text", "language", "dates"),
    [
        ("It closed last month.", EN, ["December 2018"]),
        ("It closed last March, and reopens next February.", EN, ["March 2018", "February 2019"]),
        ("It closed two years ago.", EN, ["2017"]),
        ("It lost money over the last year.", EN, []),
        ("Cerró hace tres años.", ES, ["2016"]),
        ("Cerró ayer.", ES, ["11 de enero de 2019"]),
    ],
)
def test_a_date_counts_from_the_texts_own(text, language, dates):
    today = datetime.date(2019, 1, 12)
    assert [date.resolved(today, language) for date in relative_dates(text, notation(language))] == dates
