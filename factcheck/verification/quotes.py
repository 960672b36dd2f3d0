"""Words in quotation marks must be the source's own. A reader would let a paraphrase pass, so they are matched here."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import Levenshtein

from factcheck.languages import profile
from factcheck.results import FailingWords, Place, Quote, Verdict
from factcheck.text.content import Sentence, Span
from factcheck.text.document import Document
from factcheck.verification.spans import marked

NEAR = 0.4  # the likeness under which a passage is not another version of the quote

_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|“([^”]+)”|«([^»]+)»|['‘](?=\w)((?:[^'’]|(?<=\w)['’](?=\w))+)['’])(?!\w)""")
_OWN_WORDS = re.compile(r"\[[^\]]*\]|\.\s?\.\s?\.|…")  # the quoter's: an insertion, or a cut
_WORD = re.compile(r"[^\W_]+(?:['’\u00ad\u0300-\u036f]+[^\W_]*)*(?<!['’])")


@dataclass(frozen=True)
class QuoteWords:
    attribution: re.Pattern[str]  # one of its groups is the speaker


def quoted(claim: str) -> Iterator[Span]:
    """Each unbroken run of quoted words. A title, whose every long word has a capital, is a name and no quote."""
    for found in _QUOTED.finditer(claim):
        start, end = found.span(found.lastindex or 0)
        words = _WORD.findall(claim, start, end)
        if any(word.islower() and (len(word) > 3 or word is words[0]) for word in words):
            cuts = [cut.span() for cut in _OWN_WORDS.finditer(claim, start, end)]
            pieces = zip([start, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), end], strict=True)
            yield from (piece for piece in pieces if _WORD.search(claim, *piece))


def match(
    claim: str, span: Span, read: Mapping[int, tuple[Document, Sequence[int]]]
) -> tuple[Quote, list[FailingWords]]:
    """The quote beside the nearest passage of the sentences read from each source, and its words that differ."""
    ours = list(_WORD.finditer(claim, *span))
    wanted = list(map(_plain, ours))
    passages = (
        (Levenshtein.ratio(" ".join(wanted), " ".join(map(_plain, theirs))), source, theirs, sentence)
        for source, (document, positions) in read.items()
        for theirs, sentence in _passages(wanted, document, positions)
    )
    likeness, source, theirs, sentence = max(passages, key=lambda passage: passage[0], default=(0, 0, [], None))
    if likeness < NEAR or sentence is None:
        unmatched = Quote(start=span[0], end=span[1], exact=False, found=None, speaker=None, difference=())
        return unmatched, [marked(claim, *span, Verdict.NOT_ENOUGH_EVIDENCE, 1.0)]

    exact = "".join(wanted) == "".join(map(_plain, theirs))  # "health care" is "healthcare"
    edits = (
        [("equal", 0, len(ours), 0, len(theirs))] if exact else Levenshtein.opcodes(wanted, list(map(_plain, theirs)))
    )
    difference: list[tuple[Literal["both", "claim", "source"], str]] = []
    failing = []
    for kind, first, last, start, end in edits:
        claimed, said = _text(ours[first:last]), _text(theirs[start:end])
        difference += [("both", claimed)] if kind == "equal" else [("claim", claimed), ("source", said)]
        if kind != "equal":
            changed = ours[first:last] or ours[max(first - 1, 0) : first + 1]  # or the words around a gap
            failing.append(
                marked(claim, changed[0].start(), changed[-1].end(), Verdict.NOT_ENOUGH_EVIDENCE, 1.0, said or None)
            )
    return Quote(
        start=span[0],
        end=span[1],
        exact=exact,
        found=Place(source=source, start=theirs[0].start(), end=theirs[-1].end()),
        speaker=_speaker(sentence, read[source][0]),
        difference=tuple(run for run in difference if run[1]),
    ), failing


def _passages(
    wanted: list[str], document: Document, positions: Sequence[int]
) -> Iterator[tuple[list[re.Match[str]], Sentence]]:
    """Runs of about as many words that open or close as the quote does, and the source's own quotes.

    A quote may go on past the sentence that was read, and around a "she said".
    """
    text, size = document.source.text, len(wanted)
    for position in positions:
        around = document.sentences[max(position - 1, 0) : position + 3]
        own, start, end = document.sentences[position], around[0].start, around[-1].end
        spoken = [list(_WORD.finditer(text, *found.span())) for found in _QUOTED.finditer(text, start, end)]
        yield from ((words, own) for words in spoken if words and own.start <= words[0].start() < own.end)
        for words in (list(_WORD.finditer(text, start, end)), list(chain.from_iterable(spoken))):
            plain = list(map(_plain, words))
            for first in range(len(words)):
                for last in range(first + max(size - 2, 1), min(first + size + 2, len(words)) + 1):
                    touches = words[first].start() < own.end and words[last - 1].end() > own.start
                    if touches and (plain[first] == wanted[0] or plain[last - 1] == wanted[-1]):
                        yield words[first:last], own


def _speaker(said: Sentence, document: Document) -> str | None:
    found = profile(document.language, "quotes", QuoteWords).attribution.search(_QUOTED.sub('"', said.text))
    return found[found.lastindex or 0] if found else said.speaker


def _plain(word: re.Match[str]) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word[0].casefold())))


def _text(words: Sequence[re.Match[str]]) -> str:
    return " ".join(word[0] for word in words)
