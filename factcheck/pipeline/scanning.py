"""A scan as a stream of short steps: the scores, then the ranks, then the verdicts. It can stop and go on after any."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast

from factcheck.errors import InputError
from factcheck.options import MAX_SCAN_SENTENCES, Genre, Language, Options
from factcheck.pipeline import repeats
from factcheck.pipeline.inputs import Question
from factcheck.pipeline.models import Models
from factcheck.pipeline.rewording import S, carry
from factcheck.results import Finding, Result, Scan, ScannedSentence
from factcheck.sources.source import Source
from factcheck.text.content import Sentence
from factcheck.text.context import Context, write_context
from factcheck.text.document import Document, read_document
from factcheck.worthiness.ensemble import Passage

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

# Steps grow from the first to the most: results show at once, and the later batches have little padding.
FIRST_SCORES, MOST_SCORES = 16, 512

T = TypeVar("T", bound=ScannedSentence)
Finder = Callable[[str, Language], Sequence[Source]]


@dataclass(frozen=True, kw_only=True)
class Step(Result):
    """What one step found, with `done` and `total` for its stage."""

    stage: Literal["scored", "ranked", "verified"]
    done: int
    total: int
    sentences: dict[int, ScannedSentence] = field(default_factory=dict)  # by their place in the text
    ranks: tuple[int, ...] = ()


def read_whole(text: Source, options: Options, task: str) -> Document:
    """The text to scan or review, within the limits."""
    document = read_document(text, language=options.language, genre=options.genre, most=MAX_SCAN_SENTENCES + 1)
    if not any(any(map(str.isalnum, sentence.text)) for sentence in document.sentences):
        raise InputError(f"There is no text to {task}. Paste some, or open a file.")
    if len(document.sentences) > MAX_SCAN_SENTENCES:
        raise InputError(f"The text is past a {task}'s limit of {MAX_SCAN_SENTENCES:,} sentences. Give it in parts.")
    return document


class Scanning(Generic[S]):
    """A scan under way. It holds no model, so it can be pickled, and its steps can run in another process."""

    def __init__(
        self,
        document: Document,
        sources: Sequence[Source],
        options: Options,
        *,
        verifies: bool,
        threshold: float | None = None,
        find: Finder | None = None,
        only: Iterable[int] | None = None,
    ) -> None:
        self.document, self.sources, self.options = document, sources, options
        self.verifies, self.threshold, self.find = verifies, threshold, find
        self.only = None if only is None else list(only)
        if not all(0 <= index < len(document.sentences) for index in self.only or ()):
            raise InputError(f"The text has {len(document.sentences):,} sentences, counted from 0.")
        self.sentences: dict[int, S] = {}
        self._asked: set[int] = set()  # a claim for which no source is found gets no verdict, and is not asked again
        self._verified = 0

    def resume(self, earlier: Iterable[S]) -> None:
        """Keep what a run on the same text, sources and options had found when it stopped."""
        for index, sentence in enumerate(earlier):
            if [s.text for s in self.document.sentences[index : index + 1]] != [sentence.text]:
                raise InputError("The earlier scan is of another text.")
            self.sentences[index] = self._at_threshold(sentence)

    def steps(self, checker: "FactChecker") -> Iterator[Step]:
        while not self.finished:
            step = self._score(checker) or self._rank(checker.models) or self._verify(checker)
            self.keep(step)
            yield step

    def finish(self, checker: "FactChecker") -> None:
        for _ in self.steps(checker):
            pass

    @property
    def finished(self) -> bool:
        return not (self._unscored() or self._unranked() or self._waiting())

    def keep(self, step: Step) -> None:
        """Take in a step, which a copy of this scan may have made."""
        self.sentences |= cast("dict[int, S]", step.sentences)
        self.sentences |= {i: replace(self.sentences[i], rank=rank) for i, rank in enumerate(step.ranks)}
        if step.stage == "verified":
            self._asked.update(step.sentences)
            self._verified = step.done

    def result(self) -> Scan:
        """All that is known so far."""
        return Scan(language=self.document.language, genre=self.document.genre, sentences=self._in_order())

    def asked(self, index: int) -> tuple[str, str]:
        """A sentence as `verify` takes it: the claim, and as its context, its speaker and the sentences before it."""
        sentence = self.document.sentences[index]
        return sentence.text, write_context(self._before(index), sentence.speaker)

    def _in_order(self) -> tuple[S, ...]:
        return tuple(self.sentences[index] for index in sorted(self.sentences))

    def _unscored(self) -> list[int]:
        wanted = range(len(self.document.sentences)) if self.only is None else self.only
        return [index for index in wanted if index not in self.sentences]

    def _unranked(self) -> bool:
        return self.only is None and any(sentence.rank is None for sentence in self.sentences.values())

    def _waiting(self) -> list[list[int]]:
        """The claims that still need a verdict, in the order that they get it. Each is the sentences that make it."""
        if not self.verifies:
            return []
        claims = [said for said in self._claims() if said[0] not in self._asked]
        if self.only is not None:
            return [said for said in claims if not set(said).isdisjoint(self.only)]
        return [said for said in claims if self._is_due(said[0]) and not self.sentences[said[0]].verdict]

    def _claims(self) -> Iterable[list[int]]:
        claims: dict[int, list[int]] = {}
        for index, sentence in sorted(self.sentences.items(), key=lambda item: (-item[1].worthiness.score, item[0])):
            claims.setdefault(sentence.rank or -1 - index, []).append(index)
        return claims.values()

    def _is_due(self, index: int) -> bool:
        return self.sentences[index].worthiness.worthy or bool(self.sentences[index].earlier_checks)

    def _score(self, checker: "FactChecker") -> Step | None:
        document, known = self.document, len(self.sentences)
        if not (indexes := self._unscored()[: min(max(FIRST_SCORES, 4 * known), MOST_SCORES)]):
            return None
        scorer, version = checker.models.scorer(self.options.ensemble, document.language)
        passages = [Passage(document.sentences[i].text, *(s.text for s in reversed(self._before(i)))) for i in indexes]
        about = {"language": document.language, "models": {"ensemble": version}}
        scored = {
            index: self._scored(index, **about, worthiness=worthiness)
            for index, worthiness in zip(indexes, scorer.score(passages, document.genre), strict=True)
        }
        if library := checker.library_for(self.options):  # a sentence that scores low may still have been checked
            found = library.checked_before([sentence.text for sentence in scored.values()], document.language)
            scored = {i: replace(scored[i], earlier_checks=checks) for i, checks in zip(scored, found, strict=True)}
        return Step(stage="scored", done=known + len(scored), total=len(document.sentences), sentences=scored)

    def _scored(self, index: int, **found: Any) -> ScannedSentence:
        return self._at_threshold(ScannedSentence(**self.document.sentences[index].placed(), **found))

    def _rank(self, models: Models) -> Step | None:
        if not self._unranked():
            return None
        ranks = repeats.ranks(models, self.document, self._in_order())
        return Step(stage="ranked", done=len(ranks), total=len(ranks), ranks=ranks)

    def _verify(self, checker: "FactChecker") -> Step:
        waiting = self._waiting()
        claims = waiting[: checker.claims_at_once]
        questions = [self._question(said[0]) for said in claims]
        answers = checker.answer(cast("list[ScannedSentence]", [self.sentences[said[0]] for said in claims]), questions)
        judged: dict[int, ScannedSentence] = {
            index: self._judged(index, answer, question.claim)
            for said, question, answer in zip(claims, questions, answers, strict=True)
            for index in said
        }
        done = self._verified
        return Step(stage="verified", done=done + len(claims), total=done + len(waiting), sentences=judged)

    def _judged(self, index: int, answer: Finding, checked: str) -> S:
        return carry(answer, checked, self.sentences[index])

    def _question(self, index: int) -> Question:
        (claim, context), language = self.asked(index), self.document.language
        sources = [*self.sources, *(self.find(claim, language) if self.find else ())]
        return Question(
            claim, Context.parse(context, language), sources, self.options, within=self.document.source.text
        )

    def _before(self, index: int) -> tuple[Sentence, ...]:
        """The two sentences before one. Tweets stand alone."""
        return () if self.document.genre is Genre.TWEETS else self.document.sentences[max(index - 2, 0) : index]

    def _at_threshold(self, sentence: T) -> T:
        if self.threshold is None:
            return sentence
        return replace(sentence, worthiness=sentence.worthiness.at(self.threshold))
