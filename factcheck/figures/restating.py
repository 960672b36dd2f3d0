"""A sentence's figures and dates, put in the terms that a claim uses."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from factcheck.figures.claims import Claim
from factcheck.figures.dates import relative_dates, write_date
from factcheck.figures.notation import Notation
from factcheck.figures.patterns import fold
from factcheck.figures.prose import Passage, Stated
from factcheck.figures.quantity import RELATIVE, Quantity
from factcheck.text.content import Span
from factcheck.text.dates import find_date


@dataclass(frozen=True)
class Restatement:
    """New words for a stretch of a sentence."""

    passage: Passage
    span: Span  # in the sentence
    words: str
    line: str  # how they were worked out; empty if that goes without saying
    contradicted: Span | None = None  # the claim's figure or date, if it differs
    is_aside: bool = False  # the new words go in brackets after the old, which the grammar needs


def restate_dates(claim: Claim, passages: Sequence[Passage], notation: Notation, date: str) -> Iterator[Restatement]:
    if not (iso := find_date(date)):  # a caller's own source may give any text as its date
        return
    today = datetime.date.fromisoformat(iso)
    enough = min(0.6, max((passage.share for passage in passages), default=0))
    bearing = [passage for passage in passages if passage.share >= enough]
    found = [(passage, one) for passage in bearing for one in relative_dates(passage.sentence.text, notation)]
    resolved = [(passage, one, when) for passage, one in found if (when := one.resolved(today, claim.language))]
    claimed = None
    if len(claim.periods) == len(resolved) == 1 and not any(passage.named & claim.dates for passage in bearing):
        places, dates = claim.periods[0].values(), claim.vocabulary.label(resolved[0][2]).dates
        if not claim.dated(dates) and claim.follows("when", claim.around(places)[0]):
            claimed = claim.around(places)
    for passage, one, when in resolved:
        line = f"{write_date(today, claim.language)}: “{passage.sentence.text[one.start : one.end]}” = {when}"
        yield Restatement(passage, (one.start, one.end), when, line, claimed, is_aside=True)


def is_undated(claim: Claim, passages: Sequence[Passage], notation: Notation) -> bool:
    """Whether the claim's year rests on words such as "last year" alone."""
    years = {i for i in claim.dates if claim.words[i].kind == "year"}
    bearing = [passage for passage in passages if passage.share >= 0.5]
    if not years or not bearing or any(years & passage.named for passage in bearing):
        return False
    best = max(bearing, key=lambda passage: passage.share)
    dates = relative_dates(best.sentence.text, notation)
    return best.share > 0.6 and any(date.ahead or date.unit != "day" for date in dates)  # "today" is often "nowadays"


def restate_figures(claim: Claim, passages: Sequence[Passage], notation: Notation) -> Iterator[Restatement]:
    """For each of the claim's figures, the source's counterpart, if it has just one and writes it another way."""
    for figure in claim.figures:
        rivals = [
            (passage, stated, same)
            for passage in passages
            if passage.share >= 0.3 or claim.language != notation.language
            for stated in passage.figures
            if _is_counterpart(claim, figure, stated) and (same := stated.quantity.converted(figure.unit))
        ]
        best = max((passage.share for passage, _, _ in rivals), default=0)
        rivals = [rival for rival in rivals if rival[0].share == best]
        # "16 km (10 miles)" is one figure, and needs no converting.
        rivals = [rival for rival in rivals if rival[1].quantity.unit == figure.unit] or rivals
        if len(rivals) == 1 and (restated := _restate(claim, figure, *rivals[0], notation)):
            is_given = any(passage.gives(figure) for passage in passages)  # if only by a sentence that bears less
            yield replace(restated, contradicted=None) if is_given else restated


def _is_counterpart(claim: Claim, figure: Quantity, stated: Stated) -> bool:
    """Figures with no unit must count the same thing."""
    if figure.unit and stated.quantity.unit:
        return True
    counted = next((word.stem for word in claim.words if word.start >= figure.end), None)
    return stated.is_scaled_above or (not figure.unit and not stated.quantity.unit and counted == stated.counted)


def _restate(
    claim: Claim, figure: Quantity, passage: Passage, stated: Stated, same: Quantity, notation: Notation
) -> Restatement | None:
    given, span = stated.quantity, (stated.quantity.start, stated.quantity.end)
    said, claimed = passage.sentence.text[slice(*span)], claim.said(figure)
    is_converted = same.value != given.value
    is_rescaled = stated.is_scaled_above or given.scale != figure.scale or claim.language is not notation.language
    is_fraction = given.unit == "%" and any(map(str.isdigit, said)) != any(map(str.isdigit, claimed))
    is_rescaled &= given.unit not in RELATIVE
    if given.bound not in ("exact", "about") or not (is_converted or is_rescaled or is_fraction):
        return None
    if is_converted:
        unit = [claimed[start:end] for _, start, end in claim.notation.units.find(fold(claimed))][-1]
        true = f"{claim.notation.write(same.value, digits=max(3, given.digits))} {unit}"
    else:
        true = claim.notation.write(same.value, same.unit, short=figure.scale > 1 and same.digits <= 4)
    line = f"{said} = {true}" if fold(true) not in fold(said) else ""
    # A conversion is never exact, and a figure that is "about" so much cannot prove a nearby one wrong.
    loose = replace(figure, bound="about") if is_converted and figure.bound == "exact" else figure
    slack = max(same.slack, 0.1 * abs(same.value) * (given.bound == "about"))
    if figure.admits(same.value, slack):
        return Restatement(passage, span, claimed, line)
    is_wrong = loose.admits(same.value, slack) is False
    return Restatement(passage, span, true, line, (figure.start, figure.end) if is_wrong else None)


def rewritten(restatements: Sequence[Restatement]) -> dict[int, str]:
    """Each sentence that changes, by its position."""
    texts: dict[int, str] = {}
    ends: dict[int, int] = {}
    for one in sorted(restatements, key=lambda one: one.span, reverse=True):
        position, (start, end) = one.passage.position, one.span
        text = texts.get(position, one.passage.sentence.text)
        if end <= ends.get(position, end):
            words = f"{text[start:end]} ({one.words})" if one.is_aside else one.words
            texts[position], ends[position] = text[:start] + words + text[end:], start
    return texts
