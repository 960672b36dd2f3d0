"""What each sentence of a draft asserts, once it is read in its place. Some assert nothing."""

import re
from dataclasses import dataclass

from factcheck.languages import profile
from factcheck.options import MAX_CLAIM_CHARS, Genre
from factcheck.text.content import Sentence
from factcheck.text.context import write_context
from factcheck.text.document import Document
from factcheck.text.references import References

LABEL_WORDS = 3  # a heading or a lead-in of no more words only names what follows
PHRASE_WORDS = 5  # an item of no more words needs what it stands under

_MARKUP = re.compile(
    r"""^(?:>\s)?(?:[•◦▪●‣·\uf0b7]\s*|[-*+–]\s+|\(?(?:\d{1,3}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{2,4})[.)]\s+)  # a bullet
    |\*\*|__|`|(?<!\w)\*(?=\w)|(?<=[\w.])\*(?!\w)  # emphasis
    |\[(?=[^][]{1,200}\]\(https?:)|\]\(https?:[^)\s]*\)  # a link
    |\s?\[\^?\d{1,3}(?:[,–-]\s?\d{1,3})*\](?!\()|\s?【[^】]{1,40}】  # a citation""",
    re.VERBOSE,
)
_QUESTION = re.compile(r"\?[!)*_]*$")
_FULL_STOP = re.compile(r"[.!?…][\"'”’»)]*$")


@dataclass(frozen=True)
class DraftWords:
    framing: re.Pattern[str]
    aside: re.Pattern[str]
    presents: re.Pattern[str]
    unasserted: dict[str, re.Pattern[str]]
    asserts: re.Pattern[str]
    headline: re.Pattern[str]
    open_end: re.Pattern[str]
    counted: re.Pattern[str]
    leans: re.Pattern[str]


@dataclass(frozen=True)
class Statement:
    claim: str  # the sentence as it would stand alone
    context: str  # its speaker and, only if it still points outside itself, the text before it
    skipped: str | None  # why it asserts nothing


def read_draft(document: Document) -> list[Statement]:
    """One statement for each sentence."""
    words, references = profile(document.language, "draft", DraftWords), References(document.language)
    resolved: dict[str, str] = {}  # so that a lead-in reaches its items with its own pronouns filled in
    statements, speaker = [], None
    for index, sentence in enumerate(document.sentences):
        if sentence.speaker != speaker or document.genre is Genre.TWEETS:
            references, speaker = References(document.language), sentence.speaker
        plain = _plain(sentence.written or sentence.text)
        own = _unframed(plain, words)
        claim = resolved[plain.rstrip(":")] = own if sentence.kind == "row" else references.resolve(own)
        heading = _plain(sentence.heading or "")
        is_led = heading.endswith(":")
        heading = resolved.get(heading.rstrip(":"), heading).rstrip(":") if sentence.heading else ""
        placed = _under(heading, is_led, claim, sentence, words)
        claim = placed if len(placed) <= MAX_CLAIM_CHARS else claim
        leans = words.leans.search(claim) and document.genre is not Genre.TWEETS
        before = document.sentences[max(index - 2, 0) : index] if leans else ()
        is_header = sentence.kind == "heading" and any(t.start <= sentence.start < t.end for t in document.tables)
        skipped = "heading" if is_header else _skipped(own, sentence, words)
        statements.append(Statement(claim, write_context(before, speaker), skipped))
    return statements


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split()) or text


def _unframed(text: str, words: DraftWords) -> str:
    """Without "According to the passages," and the like, which no source says of itself."""
    rest = words.framing.sub("", text).strip()
    if rest == text or not any(map(str.isalnum, rest)):
        return text
    return rest[0].upper() + rest[1:] if text[0].isupper() else rest


def _under(heading: str, is_led: bool, claim: str, sentence: Sentence, words: DraftWords) -> str:
    """A row with its caption, and an item with its list's lead-in or heading."""
    is_whole = bool(_FULL_STOP.search(claim))
    if words.aside.search(f"{heading}:"):
        heading = topic["topic"] if (topic := words.presents.search(heading)) else ""
    if not heading or claim.endswith(":"):
        return claim
    if sentence.kind == "row":
        return f"{heading}: {claim}"
    if sentence.kind != "item" and not (is_led and not is_whole):
        return claim
    heading = " ".join(words.counted.sub("", heading).split())  # a wrong count is the lead-in's fault alone
    ended = claim if is_whole else f"{claim.rstrip(',;')}."
    stands_alone = claim[0].isupper() and len(claim.split()) > PHRASE_WORDS and is_whole
    if is_led and words.open_end.search(heading) and not (stands_alone and ": " in claim):
        return f"{heading} {ended}"
    return claim if stands_alone else f"{heading}: {ended}"


def _skipped(text: str, sentence: Sentence, words: DraftWords) -> str | None:
    """In doubt a sentence is checked: a needless check costs a second, and a missed error gets printed."""
    is_label = len(text.split()) <= LABEL_WORDS
    if sentence.kind == "row":
        return None if any(map(str.isdigit, text)) or ":" in text else "heading"
    if _QUESTION.search(text):
        return "question"
    if words.aside.search(text):
        return "aside"
    if text.endswith(":") and (is_label or words.open_end.search(text[:-1])):
        return "heading"
    if sentence.kind in ("title", "heading"):
        return "heading" if is_label or not words.headline.search(text) else None
    if words.asserts.search(text):
        return None
    return next((reason for reason, pattern in words.unasserted.items() if pattern.search(text)), None)
