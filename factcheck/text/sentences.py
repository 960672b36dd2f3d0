"""Split text into sentences with exact offsets.

Running spaCy's tokenizer over a long source costs more than reading it with the model. So a regular expression finds
the possible ends, and only the words on either side of each are looked up in the blank language's rules.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from factcheck.options import Language
from factcheck.text.abbreviations import Words, words_of
from factcheck.text.asides import blank_asides
from factcheck.text.content import Content, Mark, Sentence, Span
from factcheck.text.lines import blocks, trim
from factcheck.text.windows import windows

_END = re.compile(
    r"""(?P<stop>[.!?…])
        (?P<closers>["'”’»)\]*_]{0,3}                                   # quotes, then the marks of notes:
            (?:(?:\[[\w ,–-]{1,20}\]){1,8}|[⁰¹²³⁴-⁹]{1,3}               # "closed.[12]", "closed.¹"
            |(?<=[a-z]{4}\.)\d{1,2}(?:[,–-]\d{1,2}){0,4})?)             # "closed.1,2"
        \s+(?=["'“‘«(\[¿¡*_—-]{0,3}(?P<next>\w{1,30}\.?|\S))""",
    re.VERBOSE,
)
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.-?)*[^\W\d_]|(?:[A-Z]{1,2}\.)+[A-Z]{1,2}")
_ITEM_NUMBER = re.compile(r"[\s#*(]*(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-zA-Z]|[ivxIVX]{2,4})")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[.,;:!?](?: |$))")
_PLURAL_INITIALS = re.compile(r"\b([A-Z])\1\. ?([A-Z])\2$")  # "FF. AA", "CC.OO"
_LONGEST_ABBREVIATION = 16


def split(source: Content, language: Language) -> list[Sentence]:
    """The sentences of running text, in order. Every letter and digit is in exactly one."""
    return list(to_sentences(source, sentence_spans(source.text, (0, len(source.text)), language)))


def sentences_in(source: Content, span: Span, language: Language, turn: Mark | None = None) -> Iterator[Sentence]:
    """The sentences of a stretch of running text. An aside inside one stays in its `text`, and is not `written`."""
    offset = span[0]
    speech = blank_asides(source.text[offset : span[1]], words_of(language))
    for piece in sentence_spans(speech, (0, len(speech)), language):
        start, end = trim(speech, *piece)
        said = speech[start:end]
        for sentence in to_sentences(source, [(offset + start, offset + end)], turn):
            if said == sentence.text:
                yield sentence
            elif _ALPHANUMERIC.search(said):
                yield replace(sentence, written=_BEFORE_PUNCTUATION.sub("", " ".join(said.split())))


def sentence_spans(text: str, span: Span, language: Language) -> Iterator[Span]:
    words = words_of(language)
    for start, end in blocks(text, *span, words):
        for match in _END.finditer(text, start, end):
            if _ends_sentence(text, start, match, words):
                yield from windows(text, start, match.end("closers"))
                start = match.end()
        yield from windows(text, start, end)


def to_sentences(source: Content, spans: Iterable[Span], turn: Mark | None = None) -> Iterator[Sentence]:
    """Trim the spans, drop those with no word, and place each by the source's marks or by a transcript's `turn`."""
    for span in spans:
        if not _ALPHANUMERIC.search(source.text, *span):
            continue
        start, end = trim(source.text, *span)
        index = bisect_right(source.marks, start, key=lambda mark: mark.start)
        mark = source.marks[index - 1] if index else Mark(0)
        location = (turn and turn.location) or mark.location
        speaker = (turn and turn.speaker) or mark.speaker
        yield Sentence(source.text[start:end], start, end, location, speaker)


def _ends_sentence(text: str, start: int, match: re.Match[str], words: Words) -> bool:
    stop, following = match.start(), match["next"]
    before = text[max(start, stop - _LONGEST_ABBREVIATION) : stop]
    if following[0] in ".,;:":
        return False
    if match["stop"] == "…" or before.endswith(("..", ". .")):
        return following[0].isupper()
    is_lower_case_text = text[start].islower()
    if match["stop"] != ".":
        return not following.islower() or (is_lower_case_text and not match["closers"])
    if stop - start < _LONGEST_ABBREVIATION and _ITEM_NUMBER.fullmatch(before):
        return False

    word = re.split(r"[\s(\[\"“‘«¿¡—–/]", before)[-1]
    last = word.rpartition("-")[2]  # "ex-Gov.", "Kansas City-St."
    if last in words.titles or (is_lower_case_text and word.title() in words.titles):
        return False
    if _PLURAL_INITIALS.match(f"{word}. {following.rstrip('.')}"):
        return False
    if last in words.abbreviations or _INITIALS.fullmatch(word) or _PLURAL_INITIALS.search(before):
        # "in the U.S. The law", but not "the U.S. Army" or "J. A. Smith"
        is_initial = len(following) == 2 and following[1] == "."
        return following.istitle() and not is_initial and following.rstrip(".").lower() in words.common
    if word.isupper() and word.title() in words.titles:
        return False
    if following[0].isdigit():
        return word.lower() not in words.before_numbers
    # Before a small letter, a short word is more likely an abbreviation that is not listed.
    return not following.islower() or is_lower_case_text or len(word) > 5 or word[-1:].isdigit()
