"""The words of the site and of its export tools, in every language: the site's need not be the tweets'."""

from dataclasses import dataclass

from factcheck.languages import WordSet
from factcheck.languages.together import together


@dataclass(frozen=True)
class TweetWords:
    month: str
    in_date: str
    thousands: str
    counted: str
    replying: str
    among_replied: str
    buttons: str
    endings: str
    card: str
    tweet_columns: tuple[str, ...]
    text_columns: tuple[str, ...]
    author_columns: tuple[str, ...]
    date_columns: tuple[str, ...]
    telling_words: WordSet
    plain_columns: WordSet


WORDS = together("tweets", TweetWords)

_MONTH = rf"{WORDS.month}[a-z]{{0,7}}\.?"
_OF = rf"(?:{WORDS.in_date} )?"
DATE = (
    rf"(?:{_MONTH} \d{{1,2}}(?:,? \d{{4}})?|\d{{1,2}} {_OF}{_MONTH}(?:,? {_OF}\d{{4}})?"
    r"|\d{1,4}[/-]\d{1,2}[/-]\d{1,4}|\d{1,2} ?(?-i:min|[smhd]))"
)
