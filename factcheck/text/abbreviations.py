"""What the splitter knows about a language's words: spaCy's blank language, and the profiles' additions."""

from dataclasses import dataclass
from functools import cache

from factcheck.languages import WordSet, profile
from factcheck.languages.together import together
from factcheck.options import Language


@dataclass(frozen=True)
class SentenceWords:
    titles: WordSet
    abbreviations: WordSet
    before_numbers: WordSet
    connectives: WordSet
    uncommon: WordSet
    borrowed: WordSet
    new_thought: str
    subject: str
    before_subject: WordSet
    link: str


ANY_LANGUAGE = together("sentences", SentenceWords)


@dataclass(frozen=True)
class Words:
    """Abbreviations are held without their last full stop."""

    titles: frozenset[str]
    abbreviations: frozenset[str]
    before_numbers: frozenset[str]
    common: frozenset[str]  # function words: with a capital, they start a sentence and not a name


@cache
def words_of(language: Language) -> Words:
    """A text names people and places of other languages, so their abbreviations count too."""
    import spacy  # takes a second, which reading a file or a table does not need

    blank = spacy.blank(language.value)
    rules = blank.tokenizer.rules  # type: ignore[union-attr]
    abbreviations = {rule[:-1] for rule in rules if rule.endswith(".") and rule[0].isalpha()}
    return Words(
        titles=ANY_LANGUAGE.titles - profile(language, "sentences", SentenceWords).abbreviations,
        abbreviations=frozenset(abbreviations - {"etc"}) | ANY_LANGUAGE.abbreviations,
        before_numbers=ANY_LANGUAGE.before_numbers,
        common=frozenset(blank.Defaults.stop_words) - ANY_LANGUAGE.uncommon,
    )
