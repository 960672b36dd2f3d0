"""A review is a scan that verifies every sentence that asserts something, in reading order, and in its place."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from factcheck.errors import InputError
from factcheck.options import MAX_CLAIM_CHARS, Options
from factcheck.pipeline.rewording import carry
from factcheck.pipeline.scanning import Scanning
from factcheck.results import Finding
from factcheck.reviews import Review, ReviewedSentence
from factcheck.sources.source import Source
from factcheck.text.document import Document
from factcheck.text.draft import read_draft


class Reviewing(Scanning[ReviewedSentence]):
    def __init__(
        self,
        document: Document,
        sources: Sequence[Source],
        options: Options,
        *,
        only: Iterable[int] | None = None,
        library: str | None = None,  # the version of the one that is searched
    ) -> None:
        super().__init__(document, sources, options, verifies=True, only=only)
        self._statements = read_draft(document)
        text, starts = document.source.text, [sentence.start for sentence in document.sentences]
        breaks = (text.count("\n", start, end) for start, end in zip([0, *starts], starts, strict=False))
        self._lines = list(accumulate(breaks, initial=1))[1:]
        for line, statement in zip(self._lines, self._statements, strict=True):
            if len(statement.claim) > MAX_CLAIM_CHARS:  # only a table's row can be
                raise InputError(f"Line {line:,} is past a claim's limit of {MAX_CLAIM_CHARS:,} characters. Split it.")
        self._setting = _digest([sources, options, document.language, library])

    def resume(self, earlier: Iterable[ReviewedSentence]) -> None:
        """Keep what is known of each sentence that still says the same, wherever it now stands."""
        known = {sentence.fingerprint: sentence for sentence in sorted(earlier, key=lambda s: bool(s.verdict))}
        for index in range(len(self._statements)):
            place = self._place(index)
            if sentence := known.get(place["fingerprint"]):
                self.sentences[index] = replace(sentence, **place)

    def result(self) -> Review:
        return Review(language=self.document.language, genre=self.document.genre, sentences=self._in_order())

    def asked(self, index: int) -> tuple[str, str]:
        return self._statements[index].claim, self._statements[index].context

    def _place(self, index: int) -> dict[str, Any]:
        sentence = self.document.sentences[index]
        gap = self.document.source.text[self.document.sentences[index - 1].end if index else 0 : sentence.start]
        fingerprint = _digest([self._setting, sentence.text, self._statements[index]])
        return {**sentence.placed(), "line": self._lines[index], "gap": gap, "fingerprint": fingerprint}

    def _scored(self, index: int, **found: Any) -> ReviewedSentence:
        place, statement = self._place(index), self._statements[index]
        read_as = None if statement.claim == place["text"] else statement.claim
        return ReviewedSentence(**place, **found, skipped=statement.skipped, read_as=read_as)

    def _judged(self, index: int, answer: Finding, checked: str) -> ReviewedSentence:
        return replace(carry(answer, checked, self.sentences[index]), skipped=None)

    def _unranked(self) -> bool:
        return False

    def _claims(self) -> Iterable[list[int]]:
        return ([index] for index in sorted(self.sentences))

    def _is_due(self, index: int) -> bool:
        return not self._statements[index].skipped


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]
