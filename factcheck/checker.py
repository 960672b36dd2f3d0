"""FactChecker: where text, retrieval, verification and worthiness meet."""

import gc
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.options import MAX_SCAN_SENTENCES, Ensemble, Genre, Language, Reader
from factcheck.pipeline.inputs import Method, Request, Selection, Sources, as_claim, as_source, as_sources, as_text
from factcheck.pipeline.judging import Case, F, in_groups, judge, with_stances
from factcheck.pipeline.models import Models
from factcheck.pipeline.shelf import indexed, shelve, source_language
from factcheck.results import Scan, ScannedSentence, Verification
from factcheck.runtime.device import device
from factcheck.sources.source import Source
from factcheck.text.content import Sentence
from factcheck.text.context import Context, write_context
from factcheck.text.document import Document, read_document
from factcheck.worthiness.ensemble import Passage

SCORE_CHUNK = 2_000  # bounds the memory of a long scan


class FactChecker:
    """Safe to share between threads. It keeps nothing of its callers' but a bounded cache of sources."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self.claims_at_once = 16 if device().type == "cuda" else 1  # one claim fills a CPU

    @classmethod
    def load(cls, *checkpoints: str | Path) -> Self:
        """The shipped models, with any of your own, by path or Hub name, in their place. They load on first use."""
        return cls(Models(checkpoints))

    def preload(self, languages: Iterable[str] = (Language.EN,), everything: bool = False) -> Self:
        """Download and load the default models now, or with `everything` each reader and ensemble."""
        for language in languages:
            self.models.preload(Language(language), everything=everything)
        gc.freeze()  # the libraries' objects live for good, and walking them would stall a request now and then
        return self

    def verify(
        self,
        claim: str,
        sources: Sources = (),
        *,
        language: str | None = None,
        genre: str | None = None,
        context: str | None = None,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        selected: Selection | None = None,
    ) -> Verification:
        """Check a claim. A `str` source is always text. `selected` (source, start, end) replaces retrieval."""
        request = Request(claim, sources, language, genre, context, retriever, reader, k, ensemble, stance, selected)
        return self.verify_many([request])[0]

    def verify_many(self, requests: Sequence[Request]) -> list[Verification]:
        """`verify` for each request, with the models run on all of them together."""
        pending, passages = [], []
        for request in requests:
            claim, texts = as_claim(request.claim), as_sources(request.sources)
            method = Method.parse(request.retriever, request.reader, request.k)
            spoken = Language(request.language) if request.language else _claim_language(claim, texts)
            shelf = shelve(texts, spoken, trusted=bool(request.language))
            around = Context.parse(as_text(request.context or "", "The context"), spoken)
            scorer, version = self.models.scorer(Ensemble(request.ensemble) if request.ensemble else None, spoken)
            kind = Genre(request.genre) if request.genre else read_document(Source(claim), language=spoken).genre
            passages.append(((scorer, kind), Passage(claim, *around.before)))
            result = partial(Verification, claim=claim, language=spoken, models={"ensemble": version})
            pending.append((result, Case(claim, around, shelf, method, request.stance, request.selected)))
        scores = in_groups(passages, lambda key, group: key[0].score(group, key[1]))
        results = [result(worthiness=worthiness) for (result, _), worthiness in zip(pending, scores, strict=True)]
        return judge(self.models, results, [case for _, case in pending])

    def scan(
        self,
        text: str | Source,
        sources: Sources = (),
        *,
        language: str | None = None,
        genre: str | None = None,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        ensemble: str | None = None,
        stance: bool = False,
        threshold: float | None = None,
    ) -> Scan:
        """Score every sentence. With sources, those worth checking get verdicts too."""
        texts, method = as_sources(sources), Method.parse(retriever, reader, k)
        if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
            raise InputError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")
        document = self.read_for_scan(text, language=language, genre=genre)
        shelve(texts, document.language, trusted=bool(language))  # a source that is refused is refused at once
        scored = self.score(document, ensemble=ensemble)
        scan = Scan(language=document.language, genre=document.genre, sentences=tuple(scored))
        scan = scan if threshold is None else scan.at(threshold)
        worthy = {i: s for i, s in enumerate(scan.sentences) if texts and s.worthiness.worthy}
        judged = self.verify_scanned(document, worthy, texts, stance=stance, language=language, **vars(method))
        return replace(scan, sentences=tuple(judged.get(i, s) for i, s in enumerate(scan.sentences)))

    # The steps of `scan` and `verify`, for callers that show results as they come.

    def read(self, text: str | Source, *, language: str | None = None, genre: str | None = None) -> Document:
        """A text's sentences. No model runs."""
        source = as_source(text)
        spoken = Language(language) if language else detect(source.text)
        return indexed(source, spoken, Genre(genre) if genre else None).document

    def read_for_scan(self, text: str | Source, *, language: str | None = None, genre: str | None = None) -> Document:
        """The same, within a scan's limits."""
        spoken, kind = Language(language) if language else None, Genre(genre) if genre else None
        document = read_document(as_source(text), language=spoken, genre=kind, most=MAX_SCAN_SENTENCES + 1)
        if not any(any(map(str.isalnum, sentence.text)) for sentence in document.sentences):
            raise InputError("There is no text to scan. Paste a document, tweets or a debate.")
        if len(document.sentences) > MAX_SCAN_SENTENCES:
            raise InputError(f"The text is past a scan's limit of {MAX_SCAN_SENTENCES:,} sentences. Scan it in parts.")
        return document

    def score(
        self, document: Document, start: int = 0, stop: int | None = None, *, ensemble: str | None = None
    ) -> list[ScannedSentence]:
        scorer, version = self.models.scorer(Ensemble(ensemble) if ensemble else None, document.language)
        sentences = document.sentences[start:stop]
        passages = [
            Passage(sentence.text, *(earlier.text for earlier in reversed(_before(document, position))))
            for position, sentence in enumerate(sentences, start)
        ]
        chunks = (passages[first : first + SCORE_CHUNK] for first in range(0, len(passages), SCORE_CHUNK))
        scores = [worthiness for chunk in chunks for worthiness in scorer.score(chunk, document.genre)]
        return [
            ScannedSentence(
                **s.placed(), language=document.language, worthiness=worthiness, models={"ensemble": version}
            )
            for s, worthiness in zip(sentences, scores, strict=True)
        ]

    def context(self, document: Document, index: int) -> str:
        """The speaker of a scanned sentence and the sentences before it, as `verify` takes them."""
        return write_context(_before(document, index), document.sentences[index].speaker)

    def verify_scanned(
        self,
        document: Document,
        scanned: Mapping[int, ScannedSentence],
        sources: Sources,
        *,
        retriever: str | None = "hybrid",
        reader: str | None = "joint",
        k: int | None = None,
        stance: bool = False,
        language: str | None = None,
    ) -> dict[int, ScannedSentence]:
        """`scanned`, by place in the document, with verdicts. `language` is what the user gave, if anything."""
        shelf = shelve(as_sources(sources), document.language, trusted=bool(language))
        method = Method.parse(retriever, reader, k)
        cases = [
            Case(sentence.text, Context.parse(self.context(document, i), sentence.language), shelf, method, stance)
            for i, sentence in scanned.items()
        ]
        return dict(zip(scanned, judge(self.models, list(scanned.values()), cases), strict=True))

    def with_stances(self, result: F, context: str | None = None, reader: str | None = "joint") -> F:
        """Add what the reader makes of each sentence alone."""
        claim = result.text if isinstance(result, ScannedSentence) else result.claim
        resolved = Context.parse(context, result.language).resolve(claim)
        return with_stances(self.models, result, resolved, Reader(reader or Reader.JOINT))

    def explain(self, text: str, *, language: str, ensemble: str | None = None) -> dict[str, list[tuple[str, float]]]:
        """The words and categories that moved the TF-IDF and lexicon members, with their effects on those scores."""
        scorer, _ = self.models.scorer(Ensemble(ensemble) if ensemble else None, Language(language))
        return scorer.explain(as_text(text, "The text"))


def _claim_language(claim: str, sources: Sequence[Source]) -> Language:
    """A claim of names and numbers alone is taken to be in its first source's language."""
    return detect(claim, source_language(sources[0], Language.EN, trusted=True) if sources else Language.EN)


def _before(document: Document, index: int) -> tuple[Sentence, ...]:
    """The two sentences before one. Tweets stand alone."""
    return () if document.genre is Genre.TWEETS else document.sentences[max(index - 2, 0) : index]
