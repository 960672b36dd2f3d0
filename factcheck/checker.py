"""FactChecker: what users call. It checks their input, and hands it to the pipeline."""

import gc
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from factcheck.errors import InputError
from factcheck.languages.detection import detect
from factcheck.library.answering import answer_with
from factcheck.library.library import Library
from factcheck.options import Genre, Language, Options, as_threshold
from factcheck.pipeline.inputs import (
    Method,
    Question,
    Request,
    Selection,
    Sources,
    as_claim,
    as_source,
    as_sources,
    as_text,
)
from factcheck.pipeline.judging import Case, F, in_groups, judge, with_stances
from factcheck.pipeline.models import Models
from factcheck.pipeline.reviewing import Reviewing
from factcheck.pipeline.scanning import Finder, Scanning, read_whole
from factcheck.pipeline.shelf import indexed, shelve, source_language
from factcheck.results import Scan, ScannedSentence, Verification
from factcheck.reviews import Review, ReviewedSentence
from factcheck.runtime.device import device
from factcheck.sources.source import Source
from factcheck.text.context import Context
from factcheck.text.document import Document, read_document
from factcheck.worthiness.ensemble import Passage


class FactChecker:
    """Safe to share between threads. It keeps nothing of its callers' but a bounded cache of sources.

    Each method's `options` are the fields of `Options`: language, genre, retriever, reader, k, ensemble, stance
    and library.
    """

    def __init__(self, models: Models, library: Library | None = None) -> None:
        self.models, self.library = models, library
        self.claims_at_once = 16 if device().type == "cuda" else 1  # one claim fills a CPU

    @classmethod
    def load(cls, *checkpoints: str | Path, library: str | Path | Library | None = None) -> Self:
        """The shipped models, with any of your own, by path or Hub name, in their place. They load on first use.

        A `library`, or its folder, is searched for every claim, beside any sources given.
        """
        return cls(Models(checkpoints), Library.open(library) if isinstance(library, str | Path) else library)

    def preload(self, languages: str | Iterable[str] = Language.EN, everything: bool = False) -> Self:
        """Download and load the default models now, or with `everything` each reader and ensemble."""
        if isinstance(languages, str) or not isinstance(languages, Iterable):
            languages = [languages]
        for language in list(map(Language, languages)):
            self.models.preload(language, everything=everything)
        gc.freeze()  # the libraries' objects live for good, and walking them would stall a request now and then
        return self

    def verify(
        self,
        claim: str,
        sources: Sources = (),
        *,
        context: str | None = None,
        selected: Selection | None = None,
        **options: Any,
    ) -> Verification:
        """Check a claim. A `str` source is always text. `selected` (source, start, end) replaces retrieval."""
        return self.verify_many([Request(claim, sources, context=context, selected=selected, **options)])[0]

    def verify_many(self, requests: Sequence[Request]) -> list[Verification]:
        """`verify` for each request, with the models run on all of them together."""
        pending, passages, questions = [], [], []
        for request in requests:
            claim, texts = as_claim(request.claim), as_sources(request.sources)
            options = Options.parse(**request.options)
            spoken = options.language or _claim_language(claim, texts)
            _refuse_foreign(texts, spoken, options)
            around = Context.parse(as_text(request.context or "", "The context"), spoken)
            scorer, version = self.models.scorer(options.ensemble, spoken)
            kind = options.genre or read_document(Source(claim), language=spoken).genre
            passages.append(((scorer, kind), Passage(claim, *around.before)))
            pending.append(partial(Verification, claim=claim, language=spoken, models={"ensemble": version}))
            questions.append(Question(claim, around, texts, options, request.selected))
        scores = in_groups(passages, lambda key, group: key[0].score(group, key[1]))
        return self.answer([result(worthiness=score) for result, score in zip(pending, scores, strict=True)], questions)

    def scan(
        self, text: str | Source, sources: Sources = (), *, threshold: float | None = None, **options: Any
    ) -> Scan:
        """Score every sentence. With sources, those worth checking get verdicts too."""
        job = self.start_scan(text, sources, threshold=threshold, **options)
        job.finish(self)
        return job.result()

    def review(
        self, draft: str | Source, sources: Sources = (), *, earlier: Review | None = None, **options: Any
    ) -> Review:
        """Check every sentence that asserts something. What an `earlier` review still covers is not read again."""
        job = self.start_review(draft, sources, earlier=earlier.sentences if earlier else (), **options)
        job.finish(self)
        return job.result()

    def start_scan(
        self,
        text: str | Source,
        sources: Sources = (),
        *,
        threshold: float | None = None,
        earlier: Iterable[ScannedSentence] = (),
        only: Iterable[int] | None = None,
        find: Finder | None = None,
        **options: Any,
    ) -> Scanning[ScannedSentence]:
        """A scan whose `steps` are still to run. No model has run yet.

        `earlier` are the sentences of a scan that stopped. `only` names the sentences to verify, in place of the worthy
        ones. `find(claim, language)` gives each claim more sources.
        """
        texts, parsed = as_sources(sources), Options.parse(**options)
        threshold = None if threshold is None else as_threshold(threshold)
        document = read_whole(as_source(text), parsed, "scan")
        _refuse_foreign(texts, document.language, parsed)
        verifies = bool(texts or find or self.library_for(parsed))
        job = Scanning[ScannedSentence](
            document, texts, parsed, verifies=verifies, threshold=threshold, find=find, only=only
        )
        job.resume(earlier)
        return job

    def start_review(
        self,
        draft: str | Source,
        sources: Sources = (),
        *,
        earlier: Iterable[ReviewedSentence] = (),
        only: Iterable[int] | None = None,
        **options: Any,
    ) -> Reviewing:
        """A review whose `steps` are still to run. `only` names the sentences to check, whatever they assert."""
        own, parsed = as_source(draft), Options.parse(**options)
        # The draft's own file is among the sources after `--source *.md`. It keeps its place, with no text.
        texts = as_sources([Source("", own.name) if own.name and one == own else one for one in as_sources(sources)])
        document = read_whole(own, parsed, "review")
        if document.genre is Genre.TWEETS and not (parsed.genre or own.genre):  # short paragraphs can look like tweets
            document = read_whole(own, replace(parsed, genre=Genre.DOCUMENT), "review")
        library = self.library_for(parsed)
        if not (texts or library):
            raise InputError("A review needs a source other than the draft. Add the texts that it was written from.")
        _refuse_foreign(texts, document.language, parsed)
        job = Reviewing(document, texts, parsed, only=only, library=library.version if library else None)
        job.resume(earlier)
        return job

    def library_for(self, options: Options) -> Library | None:
        return self.library if options.library else None

    def answer(self, results: Sequence[F], questions: Sequence[Question]) -> list[F]:
        """Each result with the verdict on its question. Every verdict comes through here."""
        if self.library:
            return answer_with(self.library, self._answer, results, questions)
        return self._answer(results, questions)

    def _answer(self, results: Sequence[F], questions: Sequence[Question]) -> list[F]:
        cases = []
        for asked in questions:
            options = asked.options
            shelf = shelve(asked.sources, asked.around.language, trusted=bool(options.language))
            cases.append(Case(asked.claim, asked.around, shelf, Method.of(options), options.stance, asked.selected))
        return judge(self.models, results, cases)

    def read(self, text: str | Source, *, language: str | None = None, genre: str | None = None) -> Document:
        """A text's sentences. No model runs."""
        source = as_source(text)
        spoken = Language(language) if language else detect(source.text)
        return indexed(source, spoken, Genre(genre) if genre else None).document

    def with_stances(self, result: F, context: str | None = None, reader: str | None = None) -> F:
        """Add what the reader makes of each sentence alone."""
        claim = result.text if isinstance(result, ScannedSentence) else result.claim
        resolved = Context.parse(context, result.language).resolve(claim)
        return with_stances(self.models, result, resolved, Options.parse(reader=reader).reader)

    def explain(self, text: str, *, language: str, ensemble: str | None = None) -> dict[str, list[tuple[str, float]]]:
        """The words and categories that moved the TF-IDF and lexicon members, with their effects on those scores."""
        scorer, _ = self.models.scorer(Options.parse(ensemble=ensemble).ensemble, Language(language))
        return scorer.explain(as_text(text, "The text"))


def _claim_language(claim: str, sources: Sequence[Source]) -> Language:
    """A claim of names and numbers alone is taken to be in its first source's language."""
    return detect(claim, source_language(sources[0], Language.EN, trusted=True) if sources else Language.EN)


def _refuse_foreign(sources: Sequence[Source], language: Language, options: Options) -> None:
    """A source in a third language is refused before any model runs."""
    for source in sources:
        source_language(source, language, trusted=bool(options.language))
