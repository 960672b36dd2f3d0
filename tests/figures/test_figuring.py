import pytest

from factcheck.options import Language
from factcheck.pipeline.figuring import work_out
from factcheck.text.content import Content
from factcheck.text.document import read_document

S, R, N = "supported", "refuted", "not_enough_evidence"

ACCOUNTS = """Results (dollars in thousands, except per share data)

| | 2021 | 2020 | 2019 |
|---|---|---|---|
| Revenue | $ 7,212 | $ 6,608 | $ 6,770 |
| Cost of revenue | 4,100 | 3,300 | 3,900 |
| Interest expense | (65) | (50) | — |
| Net income (loss) | 1,053 | (218) | 982 |
| Operating margin | 14.6% | 15.4% | 18.9% |
| Earnings per share | 6.64 | (1.10) | 4.00 |"""

TOWNS = """| Town | County | Population | Area (km²) |
|---|---|---|---|
| Arden | Wend | 52,000 | 40 |
| Bexley | Wend | 18,500 | 120 |
| Corby | Tarn | 26,000 | 75 |
| Total | | 96,500 | 235 |"""

BUDGET = """Presupuesto (en millones de euros)

| Área | 2022 | 2023 |
|---|---|---|
| Sanidad | 1.200,5 | 1.350,0 |
| Educación | 800,0 | 760,0 |
| Cultura | 45,2 | 95,1 |"""

GAMES = "| Date | Opponent | Score |\n|---|---|---|\n| 3 May | Tarnby | 3-1 |\n| 10 May | Oakmere | 0-2 |"


def worked(claim, text, language="en"):
    """With every word of the claim in the table, no model is needed."""
    document = read_document(Content(text), language=Language(language))
    return work_out(
        claim, Language(language), document, [], lambda pairs: pytest.fail(f"The reader was asked: {pairs}")
    )


def verdict(*arguments):
    result = worked(*arguments)
    return result and result.probabilities and (S, R, N)[result.probabilities.index(max(result.probabilities))]


@pytest.mark.parametrize(
    ("text", "claim", "expected"),
    [
        (ACCOUNTS, "Revenue was $7.2 million in 2021.", S),
        (ACCOUNTS, "Revenue was $7,212 in 2021.", R),
        (ACCOUNTS, "Revenue was $6.6 million in 2021.", R),
        (ACCOUNTS, "Revenue was $4.1 million in 2021.", R),
        (ACCOUNTS, "Revenue rose 9% to $7.2 million in 2021.", S),
        (ACCOUNTS, "Revenue fell 9% in 2021.", R),
        (ACCOUNTS, "The percentage change in revenue from 2019 to 2020 was -2.4%.", S),
        (ACCOUNTS, "Cost of revenue was 57% of revenue in 2021.", S),
        (ACCOUNTS, "Average revenue from 2019 to 2021 was $6,863 thousand.", S),
        (ACCOUNTS, "Interest expense rose 30% in 2021.", S),
        (ACCOUNTS, "The company had a net loss of $218,000 in 2020.", S),
        (ACCOUNTS, "The company had a net profit of $218,000 in 2020.", R),
        (ACCOUNTS, "Operating margin fell 0.8 percentage points in 2021.", S),
        (ACCOUNTS, "Operating margin fell 5.2 percentage points in 2021.", R),
        (ACCOUNTS, "Earnings per share were $6.64 in 2021.", S),
        (ACCOUNTS, "Revenue in 2021 was the highest since 2019.", S),
        (TOWNS, "Corby has the second largest population.", S),
        (TOWNS, "Bexley has the largest population in Wend.", R),
        (TOWNS, "Arden has twice as many residents as Corby.", S),
        (TOWNS, "Corby has a larger area than Bexley.", R),
        (TOWNS, "Bexley has an area of about 46 square miles.", S),
        (TOWNS, "Arden and Corby have a combined population of 78,000.", S),
        (TOWNS, "Arden has more than half of the population.", S),
        (TOWNS, "Bexley made up about a fifth of the population.", S),
        (TOWNS, "Two towns are in Wend.", S),
        (TOWNS, "Three towns are in Wend.", R),
        (GAMES, "The score against Tarnby was 3-1.", S),
        (GAMES, "The score against Oakmere was 3-1.", R),
    ],
)
def test_a_table_settles_a_claim_that_it_accounts_for(text, claim, expected):
    assert verdict(claim, text) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("El presupuesto de sanidad subió un 12,5% en 2023.", S),
        ("El presupuesto de educación aumentó un 5% en 2023.", R),
        ("El presupuesto de educación tuvo una caída de 40 millones de euros en 2023.", S),
        ("Cultura tuvo el presupuesto más bajo en 2022.", S),
        ("El presupuesto de educación fue de 760 millones de euros en 2023.", S),
    ],
)
def test_a_spanish_table(claim, expected):
    assert verdict(claim, BUDGET, "es") == expected


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (ACCOUNTS, "Revenue did not rise 9% in 2021."),
        (ACCOUNTS, "Revenue rose 9% in 2022."),
        (ACCOUNTS, "Revenue in Spain rose 9% in 2021."),
        (ACCOUNTS, "Wages rose 9% in 2021."),
        (ACCOUNTS.replace("Results", "Forecast"), "Revenue was $7.2 million in 2021."),
        (ACCOUNTS, "Revenue was over $7 million."),
        (ACCOUNTS, "The highest loss in 2021 was 5%."),
        (TOWNS, "All towns have a population over 20,000."),
        (GAMES, "The score against Tarnby was 1-3."),
    ],
)
def test_a_claim_that_says_more_than_the_table_is_not_settled(text, claim):
    assert verdict(claim, text) in (None, N)


def test_a_multiple_between_two_dates_runs_forward_in_time():
    claim, text = (
        "Visitors doubled between 2022 and 2023.",
        "| | 2023 | 2022 |\n|---|---|---|\n| Visitors | 21,000 | 14,000 |",
    )
    result = worked(claim, text)
    ((line, inputs),) = result.calculations
    assert line == "Visitors, 2023 / 2022: 21,000 ÷ 14,000 = 1.5"
    assert [text[start:end] for start, end in inputs] == ["21,000", "14,000"]
    assert [(claim[start:end], instead) for (start, end), instead in result.wrong] == [("doubled", "1.5×")]


def test_totals_and_ranks_go_through_the_whole_table():
    text = "| Shop | Sales |\n|---|---|\n" + "\n".join(f"| Shop {n} | {n * 7 % 2003 + 3000} |" for n in range(1, 1001))
    total = sum(n * 7 % 2003 + 3000 for n in range(1, 1001))
    assert verdict(f"Total sales were {total:,}.", text) == S
    assert verdict("Shop 286 had the highest sales.", text) == S
    assert verdict("Shop 285 had the highest sales.", text) == R


def test_a_claim_with_no_figure_is_left_alone():
    assert worked("Arden lies on the coast.", TOWNS) is None


PROFIT = "Profit at Norvik rose from $1.3 million to $8.7 million."
FIRES = "The first fire destroyed 40 homes. The second fire destroyed 35 homes."
TUNNEL = "The Varn tunnel is 16 kilometres long."
CLOSED = "The Orlen plant closed last month."


@pytest.mark.parametrize(
    ("text", "claim", "expected"),
    [
        (PROFIT, "Profit at Norvik rose more than sixfold.", S),
        (PROFIT, "Profit at Norvik rose by $5.4 million.", R),
        (PROFIT.replace("rose", "is expected to rise"), "Profit at Norvik rose more than sixfold.", N),
        (FIRES, "The two fires destroyed 75 homes in total.", S),
        (FIRES, "The two fires destroyed 95 homes in total.", R),
        (TUNNEL, "The Varn tunnel is about 10 miles long.", S),
        (TUNNEL, "The Varn tunnel is about 16 miles long.", R),
        (f"Published 12 January 2019\n\n{CLOSED}", "The Orlen plant closed in 2018.", S),
        (f"Published 12 January 2019\n\n{CLOSED}", "The Orlen plant closed in 2019.", R),
        (CLOSED, "The Orlen plant closed in 2018.", N),
        (
            "Norvik accounts (in thousands of dollars)\n\nRevenue in 2022: 4,200",
            "Norvik's revenue was $4,200 in 2022.",
            R,
        ),
        (ACCOUNTS, "Wages rose 9% in 2021.", N),
    ],
)
def test_the_checker_works_figures_out(checker, text, claim, expected):
    assert checker.verify(claim, [text], language="en", reader="quick").verdict == expected


def test_a_result_shows_the_work_and_marks_the_wrong_figure(checker):
    result = checker.verify("Revenue rose 12% in 2021.", [ACCOUNTS], reader="quick")
    (calculation,) = result.calculations
    assert calculation.text == "Revenue, 2021 / 2020: (7,212 − 6,608) ÷ 6,608 = 9.14%"
    assert [ACCOUNTS[place.start : place.end] for place in calculation.inputs] == ["$ 7,212", "$ 6,608"]
    assert [(span.text, span.instead) for span in result.spans] == [("12%", "9.14%")]
