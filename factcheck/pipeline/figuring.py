"""Where figures meet the reader: code compares the numbers, and the model matches the words around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from factcheck.figures.choosing import Choice, choose
from factcheck.figures.claims import Claim
from factcheck.figures.notation import Notation, notation_of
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
FIRM = 0.7  # how much of a label the claim must have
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
    notation = notation_of(document.source.text, document.language)
    asked = Claim(claim, notation_of(claim, language, notation if language is document.language else None))
    if not (asked.needs_work or asked.dates or any(map(str.isdigit, claim))):
        return None
    passages = read_passages(asked, document, positions, notation)
    return (
        (document.tables and _from_tables(asked, document, passages, notation, read))
        or (asked.needs_work and _from_prose(asked, document, passages, read))
        or _out_of_reach(asked, document, positions, passages, notation)
        or _restated(asked, document, passages, notation, read)
        or None
    )


def _from_tables(
    claim: Claim, document: Document, passages: list[Passage], notation: Notation, read: Read
) -> Worked | None:
    if not (choice := choose(claim, table_workings(claim, document, notation))) or choice.share < 0.5:
        return None
    working, is_whole = choice.working, not choice.unexplained
    # The text may speak of the same thing, and know better, as with growth before exchange rates.
    rivals = [p for p in passages if p.share >= choice.share and _states(claim, p)]
    if rivals and not (is_whole and (working.holds or not any(claim.dates <= p.named for p in rivals))):
        return None
    if working.kind == "cell":
        if is_whole and working.fit > FIRM and working.holds is not None:
            return _settled(working, document)
        if choice.rivals or working.fit <= FIRM or len({e.position for e in working.inputs}) < len(working.inputs):
            return None
        rows = {entry.position: cut_row(claim, entry, choice.unexplained) for entry in working.inputs}
        return replace(_shown(working, document), statements=rows)
    digits = max(check.digits for check in working.checks)
    is_firm = working.fit > FIRM or (working.holds and digits >= (2 if working.fit >= 0.5 else 3))
    if is_firm and working.holds is not None and (is_whole or _confirms(claim, choice, document, passages, read)):
        return _settled(working, document)
    if working.kind == "row" and working.holds:
        return _shown(working, document)
    is_asked = is_firm or working.used or any(figure.unit in RELATIVE for figure in claim.figures)
    if is_firm or working.fit >= 0.5:
        return replace(_shown(working, document), probabilities=LEANING[working.holds]) if is_asked else None
    return Worked(_shown(working, document).statements, UNDECIDED) if is_asked and not claim.cue("same") else None


def _from_prose(claim: Claim, document: Document, passages: list[Passage], read: Read) -> Worked | None:
    if claim.figures and any(_states(claim, passage) for passage in passages):
        return None
    choice = choose(claim, (working for working in prose_workings(claim, passages) if working.kind == "sum"))
    if not choice or choice.share < 0.6 or not (claim.figures or claim.cue("than")):
        return None
    working = choice.working
    # The sentences as they would read had they gone on to give the claim's result.
    shared = frozenset.intersection(*(entry.named for entry in working.inputs))
    told = working.used | claim.inside(check.span for check in working.checks)
    result = claim.text[slice(*claim.around(told | (working.named - shared if not claim.figures else told)))]
    *before, last = (document.sentences[at].text for at in sorted({entry.position for entry in working.inputs}))
    supported, refuted, _ = read([(claim.text, [" ".join([*before, f"{last.rstrip('.')}: {result}."])])])[0]
    if supported >= CONFIRMED and working.fit > FIRM and working.holds is not None:
        return _settled(working, document)
    return None if refuted >= 0.5 else replace(_shown(working, document), probabilities=UNDECIDED)


def _out_of_reach(
    claim: Claim, document: Document, positions: Sequence[int], passages: list[Passage], notation: Notation
) -> Worked | None:
    """The claim's figure is the result of a sum, which was not made. The reader would only guess at it."""
    if not (figure := claim.result):
        return None
    bearing = [passage for passage in passages if passage.share >= 0.5]
    units = {stated.quantity.unit for passage in bearing for stated in passage.figures}
    if figure.unit in units or (figure.unit in RELATIVE and units & RELATIVE):
        return None
    unsummed = [passage.position for passage in bearing if len(passage.figures) > 1]
    for position in positions:
        if (row := document.sentences[position]).kind == "row" and (given := notation.read(row.text)):
            if any(one.unit == figure.unit and figure.admits(one.value) for one in given):
                return None
            unsummed += [position] * (len(given) > 1)
    sentences = {position: document.sentences[position] for position in unsummed}
    return Worked({at: s.written or s.text for at, s in sentences.items()}, UNDECIDED) if sentences else None


def _states(claim: Claim, passage: Passage) -> bool:
    """Whether the sentence gives the claim's main figure itself, so that nothing needs working out."""
    if not claim.figures:
        return True
    figure = max(claim.figures, key=lambda figure: (figure.unit in RELATIVE, abs(figure.value)))
    given = (stated.quantity for stated in passage.figures)
    return any(same.unit == figure.unit and figure.admits(same.value, same.slack) for same in given)


def _confirms(claim: Claim, choice: Choice, document: Document, passages: list[Passage], read: Read) -> bool:
    """Whether the words that no label has follow from the labels and the text around them."""
    kept = claim.text
    for i in sorted(choice.unexplained, reverse=True):
        kept = kept[: claim.words[i].start] + kept[claim.words[i].end :]
    heading = document.sentences[choice.working.inputs[0].position].heading
    names = ". ".join(filter(None, [document.title, heading, title(choice.working.inputs)]))
    near = sorted(
        (p for p in passages if p.named & choice.unexplained), key=lambda p: -len(p.named & choice.unexplained)
    )
    return (
        read([(claim.text, [f"{names}: {' '.join(kept.split())}", *(p.sentence.text for p in near[:1])])])[0][0]
        >= CONFIRMED
    )


def _shown(working: Working, document: Document) -> Worked:
    sentences = {entry.position: document.sentences[entry.position] for entry in working.inputs[:MAX_K]}
    statements = {position: sentence.written or sentence.text for position, sentence in sentences.items()}
    return Worked(statements, None, ((working.line, tuple(entry.span for entry in working.inputs[:MOST_INPUTS])),))


def _settled(working: Working, document: Document) -> Worked:
    wrong = tuple((check.span, check.instead) for check in working.checks if check.holds is False)
    return replace(_shown(working, document), probabilities=REFUTED if wrong else SUPPORTED, wrong=wrong)


def _restated(
    claim: Claim, document: Document, passages: list[Passage], notation: Notation, read: Read
) -> Worked | None:
    changes = list(restate_figures(claim, passages, notation))
    if claim.dates and document.date:
        changes += restate_dates(claim, [passage for passage in passages if passage.share], notation, document.date)
    elif is_undated(claim, passages, notation):
        best = max(passages, key=lambda passage: passage.share)
        return Worked({best.position: best.sentence.text}, UNDECIDED)
    if not changes:
        return None
    lines = tuple((change.line, (change.passage.place(*change.span),)) for change in changes if change.line)
    worked = Worked(rewritten(changes), None, lines)
    if wrong := [(change, change.contradicted) for change in changes if change.contradicted]:
        # If the source would back the claim had it given the claim's figure, then that figure is what is wrong.
        as_if = rewritten([replace(c, words=claim.said(c.contradicted)) if c.contradicted else c for c in changes])
        bag = [as_if.get(p.position, p.sentence.text) for p in passages if p.share or p.position in as_if]
        if read([(claim.text, [*filter(None, [document.title]), *bag])])[0][0] >= CONFIRMED:
            marks = tuple(((figure.start, figure.end), change.words) for change, figure in wrong)
            return replace(worked, probabilities=REFUTED, wrong=marks)
    return worked
