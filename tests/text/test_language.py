import pytest

from factcheck import InputError
from factcheck.languages.detection import detect
from factcheck.options import Language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The mill closed in 1950.", "en"),
        ("The mayor resigned.", "en"),
        ("Sea levels rose 20 cm.", "en"),
        ("Proust read À la recherche du temps perdu", "en"),
        ("The café cost £4.", "en"),
        ("Los Angeles is large.", "en"),
        ("François Hollande met Jean-Luc Mélenchon.", "en"),
        ("Tokyo (東京) is the capital of Japan.", "en"),
        ("Attila conquered Constantinople.", "en"),
        ("TAXES WENT UP LAST YEAR", "en"),
        ("El molino cerró en 1950.", "es"),
        ("Messi ganó.", "es"),
        ("Cervantes escribe novelas.", "es"),
        ("Pau Gasol nació en Sant Boi de Llobregat.", "es"),
        ("Bruce Springsteen grabó Born to Run en New Jersey.", "es"),
        ("EL PARO SUBIÓ EL AÑO PASADO", "es"),
        ("el paro subio un 3% https://example.com/the-news-of-the-day #breaking", "es"),
    ],
)
def test_short_and_name_heavy_claims(text, language):
    assert detect(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "Édith Piaf sang Non, je ne regrette rien.",
        "Ludwig van Beethoven wrote Für Elise.",
        "Homo sapiens sapiens evolved.",
        "Non, je ne regrette rien is a song.",
        "Proust wrote À la recherche du temps perdu.",
        "Ursula von der Leyen met Olaf Scholz.",
        "João da Silva vive en São Paulo.",
    ],
)
def test_a_claim_that_is_mostly_a_foreign_name_is_not_refused(text):
    assert detect(text) in ("en", "es")


@pytest.mark.parametrize("text", ["", "1950", "?!", "Angela Merkel", "\x00\x1b\ud800\uffff"])
def test_text_that_shows_no_language_gets_the_default(text):
    assert (detect(text), detect(text, Language.ES)) == ("en", "es")


@pytest.mark.parametrize("default", Language)
def test_a_clear_claim_does_not_follow_its_sources(default):
    assert (detect("The mayor resigned.", default), detect("El alcalde dimitió.", default)) == ("en", "es")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("La tour Eiffel se trouve à Paris et mesure 330 mètres.", "French"),
        ("Le moulin a fermé ses portes en 1950.", "French"),
        ("Paris est la capitale de la France.", "French"),
        ("A vacina causa autismo em crianças.", "Portuguese"),
        ("Die Mühle wurde 1950 geschlossen.", "German"),
        ("O moinho fechou em 1950 e nunca mais abriu.", "Portuguese"),
        ("O governo aumentou os impostos no ano passado.", "Portuguese"),
        ("Il mulino ha chiuso nel 1950.", "Italian"),
        ("De molen werd in 1950 gesloten en is nu een museum.", "Dutch"),
        ("Rząd podniósł podatki w zeszłym roku.", "Polish"),
        ("Мельница закрылась в 1950 году.", "Russian"),
        ("磨坊于1950年关闭。", "Chinese"),
        ("Le gouvernement a augmenté les impôts de la plupart des ménages en un an. " * 200, "French"),
    ],
)
def test_a_third_language_is_named(text, name):
    with pytest.raises(InputError, match=name):
        detect(text)


def test_a_foreign_opening_does_not_decide_a_long_text():
    quotation = "Le gouvernement a augmenté les impôts cette année. " * 8
    assert detect(quotation + "The council voted to close the old mill last week. " * 200) == "en"
