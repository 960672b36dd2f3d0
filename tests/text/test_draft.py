"""What a draft's sentences assert, read in their place. No model runs."""

import pytest

from factcheck import Source
from factcheck.options import Genre, Language
from factcheck.text.document import read_document
from factcheck.text.draft import read_draft


def last(text, language=Language.EN):
    return read_draft(read_document(Source(text), language=language, genre=Genre.DOCUMENT))[-1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Good morning, everyone.", "courtesy"),
        ("Let me know if you need more.", "courtesy"),
        ("Here is a summary in 50 words:", "aside"),
        ("The passages do not mention the price.", "aside"),
        ("Did the mill close in 1950?", "question"),
        ("You should consult a doctor.", "advice"),
        ("It is a truly beautiful building.", "opinion"),
        ("I think the council should do more.", "opinion"),
        ("## Opening hours and prices", "heading"),
        ("The door is blue.", None),
        ("The house is worth a fortune.", None),
        ("The passages do not give a date, but the mill has closed.", None),
        ("Thanks to a grant, the roof was mended.", None),
        ("Sure, the mill closed before the war.", None),
        ("Here is a summary: the mill has closed.", None),
        ("You should take 400 mg a day.", None),
        ("You should visit the museum, which is free.", None),
        ("I think the mill closed before the war.", None),
        ("The beautiful mill was designed by Brunel.", None),
        ("Turn the valve to the left.", None),
        ("# Council cuts 400 jobs", None),
        ("The council approved three measures:", None),
    ],
)
def test_only_what_asserts_nothing_is_skipped(text, reason):
    assert last(text).skipped == reason


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Tom Bell hired Ida Marsh. She resigned in May.", "Ida Marsh resigned in May."),
        ("Tom Bell hired Ida Marsh. She left. In May, he left too.", "In May, Tom Bell left too."),
        ("Ngozi Okafor leads the choir. Her salary is $900.", "Ngozi Okafor's salary is $900."),
        ("Acme Foods was founded in 1990. Sales grew. The company is in debt.", "Acme Foods is in debt."),
        ("Harlow Mill stands on the river. It was built in 1841.", "Harlow Mill was built in 1841."),
        ("The firm has offices in:\n\n- Paris\n- **Lyon**", "The firm has offices in Lyon."),
        ("The board rejected three plans:\n\n1. A pay freeze", "The board rejected plans: A pay freeze."),
        ("## Oakmere\n\n- 45 jobs lost", "Oakmere: 45 jobs lost."),
        ("## Sales\n\n| Town | 2021 |\n|---|---|\n| Tarnby | $5m |", "Sales: Town: Tarnby; 2021: $5m."),
        ("According to the passages, the mill is shut [2].", "The mill is shut."),
        ("According to the mayor, the mill is shut.", "According to the mayor, the mill is shut."),
        # Where two readings fit, none is chosen.
        ("The council bought the mill. It closed in 1974.", "It closed in 1974."),
        ("Acme Foods hired a new director. She began in May.", "She began in May."),
        ("Ida Marsh spoke. After Ana Ruiz left, she sued.", "After Ana Ruiz left, she sued."),
        ("Revenue rose in 2020. It was the best year.", "It was the best year."),
        ("Revenue rose. The company is in debt.", "The company is in debt."),
        ("The mill is old. It is true that it leaks.", "It is true that it leaks."),
        ('Tom Bell spoke. "He is wrong," a woman said.', '"He is wrong," a woman said.'),
    ],
)
def test_a_sentence_is_read_in_its_place(text, claim):
    assert last(text).claim == claim


@pytest.mark.parametrize(
    ("text", "claim", "reason"),
    [
        ("Marta Gil es la alcaldesa. Dimitió en mayo.", "Marta Gil dimitió en mayo.", None),
        ("Conservas Ruiz se fundó en 1950. La empresa tiene deudas.", "Conservas Ruiz tiene deudas.", None),
        ("Marta Gil es la alcaldesa. Se aprobó la ley.", "Se aprobó la ley.", None),
        ("Aquí tienes un resumen:", "Aquí tienes un resumen:", "aside"),
        ("Te recomiendo visitarla.", "Te recomiendo visitarla.", "advice"),
    ],
)
def test_spanish(text, claim, reason):
    statement = last(text, Language.ES)
    assert (statement.claim, statement.skipped) == (claim, reason)


def test_only_a_sentence_that_leans_has_a_context():
    assert last("The council bought the mill. It closed in 1974.").context == "The council bought the mill."
    assert last("The council bought the mill. The roof leaks.").context == ""
