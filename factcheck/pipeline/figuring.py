"""Where figures meet the reader: code compares the numbers, and the model matches the words around them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from factcheck.figures.choosing import FIRM, Choice, choose
from factcheck.figures.claims import Claim
from factcheck.figures.notation import Notation, notation, notation_of
from factcheck.figures.prose import Passage, prose_workings, read_passages
from factcheck.figures.quantity import RELATIVE
from factcheck.figures.restating import is_undated, restate_dates, restate_figures, rewritten
from factcheck.figures.tables import cut_row, table_workings
from factcheck.figures.working import Working, title
from factcheck.options import MAX_K, Language
from factcheck.text.content import Span
from factcheck.text.document import Document

Read = Callable[[Sequence[tuple[str, Sequence[str]]]], list[list[float]]]

# A sum has no probability of its own. These leave room for a figure that was taken from the wrong place.
SUPPORTED, REFUTED, UNDECIDED = (0.95, 0.02, 0.03), (0.02, 0.95, 0.03), (0.05, 0.05, 0.9)
LEANING = {True: (0.25, 0.05, 0.7), False: (0.05, 0.25, 0.7), None: UNDECIDED}  # when the words leave doubt
MOST_INPUTS = 100  # that one line links to
CONFIRMED = 0.7  # how sure the reader must be that the words match


@dataclass(frozen=True)
class Worked:
    statements: Mapping[int, str]  # by a sentence's position: what the reader reads in its place
    probabilities: tuple[float, float, float] | None = None  # set when the reader is not to be asked
    calculations: tuple[tuple[str, tuple[Span, ...]], ...] = ()  # each line, and its inputs in the source's text
    wrong: tuple[tuple[Span, str], ...] = ()  # a stretch of the claim, and what the source gives instead


def work_out(claim: str, language: Language, document: Document, positions: Sequence[int], read: Read) -> Worked | None:
    """None if the claim needs nothing worked out from this source. `positions` are the retrieved sentences'."""
    if not (any(map(str.isdigit, claim)) or Claim(claim, notation(language)).needs_work):
        return None
    custom = notation_of(document.source.text, document.language)
    asked = Claim(claim, notation_of(claim, language, custom if language is document.language else None))
    passages = read_passages(asked, document, positions, custom)
    return (
        _from_tables(asked, document, passages, custom, read)
        or _from_prose(asked, document, passages, read)
        or _out_of_reach(asked, document, positions, passages, custom)
        or _restated(asked, document, passages, custom, read)
    )


def _from_tables(
    claim: Claim, document: Document, passages: list[Passage], custom: Notation, read: Read
) -> Worked | None:
    choice = choose(claim, table_workings(claim, document, custom)) if document.tables else None
    if not choice or not choice.bears:
        return None
    working, is_whole = choice.working, not choice.unexplained
    # The text may speak of the same thing and know better, as with growth before exchange rates.
    rivals = [passage for passage in passages if passage.share >= choice.share and passage.states(claim)]
    if rivals and not (is_whole and (working.holds or not any(claim.dates <= rival.named for rival in rivals))):
        return None
    if choice.is_firm and (is_whole or (working.kind != "cell" and _confirms(claim, choice, document, passages, read))):
        return _settled(working, document)
    if working.kind == "cell":
        is_clear = working.fit > FIRM and not choice.rivals and len(working.inputs) == 1
        rows = {entry.position: cut_row(claim, entry, choice.unexplained) for entry in working.inputs}
        return replace(_shown(working, document), statements=rows) if is_clear else None
    if working.kind == "row" and working.holds:
        return _shown(working, document)
    if not choice.is_asked:
        return None
    if choice.is_firm or working.fit >= 0.5:
        return replace(_shown(working, document), probabilities=LEANING[working.holds])
    return Worked(_shown(working, document).statements, UNDECIDED)


def _confirms(claim: Claim, choice: Choice, document: Document, passages: list[Passage], read: Read) -> bool:
    """Whether the words that no label has follow from the rest of the claim, the labels and the text near them."""
    if any(name.casefold() not in document.source.text.casefold() for name in claim.names(choice.unexplained)):
        return False
    heading = document.sentences[choice.working.inputs[0].position].heading
    labels = ". ".join(filter(None, [document.title, heading, title(choice.working.inputs)]))
    near = [passage for passage in passages if passage.named & choice.unexplained]
    nearest = sorted(near, key=lambda passage: -len(passage.named & choice.unexplained))[:1]
    bag = [f"{labels}: {claim.without(choice.unexplained)}", *(passage.sentence.text for passage in nearest)]
    return read([(claim.text, bag)])[0][0] >= CONFIRMED


def _from_prose(claim: Claim, document: Document, passages: list[Passage], read: Read) -> Worked | None:
    is_needed = not any(passage.states(claim) for passage in passages) if claim.figures else claim.cue("than")
    choice = is_needed and choose(claim, (one for one in prose_workings(claim, passages) if one.kind == "sum"))
    if not choice or choice.share < FIRM or not choice.is_asked:
        return None
    working = choice.working
    # The sentences as they would read had they gone on to give the claim's result.
    *before, last = (document.sentences[at].text for at in sorted({entry.position for entry in working.inputs}))
    as_if = " ".join([*before, f"{last.rstrip('.')}: {claim.text[slice(*working.conclusion(claim))]}."])
    supported, refuted, _ = read([(claim.text, [as_if])])[0]
    # Where the result is wrong, the reader may see that for itself.
    agreement = supported + refuted * (working.holds is False and not choice.unexplained)
    if choice.is_firm and agreement >= (CONFIRMED if choice.unexplained else 0.5):
        return _settled(working, document)
    return replace(_shown(working, document), probabilities=UNDECIDED)


def _out_of_reach(
    claim: Claim, document: Document, positions: Sequence[int], passages: list[Passage], custom: Notation
) -> Worked | None:
    """The claim's figure is the result of a sum that was not made. The reader would only guess at it."""
    if not (figure := claim.result):
        return None
    bearing = [passage for passage in passages if passage.share >= 0.5]
    units = {stated.quantity.unit for passage in bearing for stated in passage.figures}
    rows = {at: custom.read(row.text) for at in positions if (row := document.sentences[at]).kind == "row"}
    is_given = any(one.unit == figure.unit and figure.admits(one.value) for row in rows.values() for one in row)
    if is_given or figure.unit in units or (figure.unit in RELATIVE and units & RELATIVE):
        return None
    unsummed = [passage.position for passage in bearing if len(passage.figures) > 1]
    unsummed += [at for at, row in rows.items() if len(row) > 1]
    return Worked(_as_written(document, unsummed), UNDECIDED) if unsummed else None


def _restated(claim: Claim, document: Document, passages: list[Passage], custom: Notation, read: Read) -> Worked | None:
    changes = list(restate_figures(claim, passages, custom))
    if claim.dates and document.date:
        changes += restate_dates(claim, passages, custom, document.date)
    elif is_undated(claim, passages, custom):
        return Worked(_as_written(document, [max(passages, key=lambda passage: passage.share).position]), UNDECIDED)
    if not changes:
        return None
    lines = tuple((change.line, (change.passage.place(*change.span),)) for change in changes if change.line)
    worked = Worked(rewritten(changes), None, lines)
    if wrong := tuple((change.contradicted, change.words) for change in changes if change.contradicted):
        # If the source would back the claim had it given the claim's figure, then that figure is what is wrong.
        as_if = rewritten(
            [replace(c, words=claim.text[slice(*c.contradicted)]) if c.contradicted else c for c in changes]
        )
        bag = [as_if.get(p.position, p.sentence.text) for p in passages if p.share or p.position in as_if]
        if read([(claim.text, [*filter(None, [document.title]), *bag])])[0][0] >= CONFIRMED:
            return replace(worked, probabilities=REFUTED, wrong=wrong)
    return worked


def _as_written(document: Document, positions: Iterable[int]) -> dict[int, str]:
    return {at: document.sentences[at].written or document.sentences[at].text for at in positions}


def _shown(working: Working, document: Document) -> Worked:
    statements = _as_written(document, (entry.position for entry in working.inputs[:MAX_K]))
    return Worked(statements, None, ((working.line, tuple(entry.span for entry in working.inputs[:MOST_INPUTS])),))


def _settled(working: Working, document: Document) -> Worked:
    wrong = tuple((check.span, check.instead) for check in working.checks if check.holds is False)
    return replace(_shown(working, document), probabilities=REFUTED if wrong else SUPPORTED, wrong=wrong)
