"""What the splitter knows about a language's words: spaCy's blank language, and a few additions."""

from dataclasses import dataclass
from functools import cache

from factcheck.options import Language


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# A name or an example follows these, so they never end a sentence.
_TITLES = word_set(
    "Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Fr Hon Pres Gov Sen Sens Rep Reps Amb Gen Adm Col Maj Capt Cmdr Lt Sgt Cpl "
    "Pvt Det Insp Supt Mt Ft Sra Sras Sres Srta Dra Dña Dª Profa Lic Lcdo Lcda Ing Arq Gral Gob Pdte Excmo Excma "
    "Ilmo Ilma Sta Sto Av Avda EE Ee e.g E.g i.e I.e cf Cf viz v vs ej p.ej"
)
_ABBREVIATIONS = word_set("Sr Ave Blvd Rd Dept Univ Assn Govt govt dept Esq al UU Uu Hnos Cía ca approx incl")
# Ordinary words too, so they are abbreviations only before a number: "No. 5", but "He said no. Five left."
_BEFORE_NUMBERS = word_set(
    "no nos fig figs eq eqs ref refs vol vols pp ch chap sec art arts para tab est ed op tel min max rs "
    "núm nro pág págs cap ene feb mar abr may jun jul ago sep sept oct nov dic"
)
# A line that ends in one of these goes on in the next.
CONNECTIVES = word_set(
    "a an the of to in on at by for from with and or but that than as is are was were has have had his her their its "
    "el la los las un una de del al en con por para y e o que su sus es son fue"
)


@dataclass(frozen=True)
class Words:
    """Abbreviations are held without their last full stop."""

    titles: frozenset[str]
    abbreviations: frozenset[str]
    before_numbers: frozenset[str]
    common: frozenset[str]  # function words: with a capital, they start a sentence and not a name


@cache
def words_of(language: Language) -> Words:
    import spacy  # takes a second, which reading a file or a table does not need

    blank = spacy.blank(language.value)
    rules = blank.tokenizer.rules  # type: ignore[union-attr]
    abbreviations = {rule[:-1] for rule in rules if rule.endswith(".") and rule[0].isalpha()}
    return Words(
        titles=_TITLES | {"Sr"} if language is Language.ES else _TITLES,
        abbreviations=frozenset(abbreviations - {"etc"}) | _ABBREVIATIONS,
        before_numbers=_BEFORE_NUMBERS,
        common=frozenset(blank.Defaults.stop_words) - {"first", "may", "will", "estados", "general", "gran", "nueva"},
    )
