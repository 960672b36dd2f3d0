"""Results as text for a terminal, in which nothing from a claim or a source can act as a control code."""

import re
from collections.abc import Iterable, Iterator

from factcheck.reports import findings
from factcheck.reports.findings import Json, Read
from factcheck.reports.wording import SYMBOLS, Wording
from factcheck.results import Result, Scan, Verification

# Escapes and other controls, the marks that reverse the direction of text, and halves of characters.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAK = re.compile(r"[^\S ]\s*")

_say = Wording()


def one_line(text: str) -> str:
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def json_text(result: Result) -> str:
    """The same JSON, with escapes for the controls that JSON lets through."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", result.to_json()) + "\n"


def verification_text(result: Verification) -> str:
    finding, worthiness = result.to_dict(), result.worthiness
    components = ", ".join(f"{name} {score:.2f}" for name, score in worthiness.components.items())
    lines = [
        f"Claim: {_marked(finding)}",
        f"Verdict: {_verdict(finding) if result.verdict else 'none. Give a source, or add --wikipedia.'}",
        *_reasons(finding),
        f"Worth checking: {'yes' if worthiness.worthy else 'no'}, {worthiness.score:.2f} ({components})",
    ]
    if read := findings.sources_read(finding):
        lines += ["", "Evidence, by attention:", *(line for source in read for line in _source(source))]
    if unread := _say.unread(finding):
        lines += ["", unread]
    if result.earlier_checks:
        lines += ["", *_earlier(finding)]
    return _text(lines)


def scan_text(scan: Scan) -> str:
    worthy = [sentence for sentence in scan.sentences if sentence.worthiness.worthy]
    lines = [f"{len(worthy)} of {len(scan.sentences)} are worth checking ({scan.genre}, {scan.language})."]
    for rank, group in findings.ranked(s.to_dict() for s in scan.sentences if s.worthiness.worthy or s.earlier_checks):
        best = group[0]
        lines += ["", f"{rank:>3}.  {best['worthiness']['score']:.2f}  {_placed(_marked(best), best)}"]
        lines += [f"      {line}" for line in (_say.repeats(group), *_in_brief(best)) if line]
    return _text(lines)


def review_text(result: Result) -> str:
    review, lines = result.to_dict(), []
    for sentence in findings.problems(review):
        lines += [f"Line {sentence['line']}: {_marked(sentence)}", *(f"  {line}" for line in _problem(sentence)), ""]
    return _text([*lines, _say.counts(review)])


def _problem(sentence: Json) -> Iterator[str]:
    yield f"{_say.headline(sentence).upper()} {_say.leaning(sentence)}".strip()
    if findings.checked_as(sentence):
        yield f"Checked as: {sentence['read_as']}"
    yield from _say.reasons(sentence)
    yield from _say.sources_words(sentence)
    yield from _earlier(sentence)


def _text(lines: Iterable[str]) -> str:
    """Whatever is in a line, it stays one line."""
    return "".join(_CONTROL.sub("\ufffd", _BREAK.sub(" ", line)) + "\n" for line in lines)


def _marked(finding: Json) -> str:
    runs = findings.runs(finding)
    return "".join(f"[{words} {SYMBOLS[span['verdict']]}]" if span else words for words, span in runs).strip()


def _verdict(finding: Json) -> str:
    shares = ", ".join(f"{label} {share:.0%}" for label, share in finding["probabilities"].items())
    return f"{_say.headline(finding).upper()} ({shares})".replace("_", " ")


def _reasons(finding: Json) -> Iterator[str]:
    if finding["verdict"]:
        lines = (_say.leaning(finding), _say.decided(finding), *_say.reasons(finding))
        yield from (f"  {line}" for line in lines if line)


def _earlier(finding: Json) -> list[str]:
    return [f"Checked before by others: {_say.earlier_check(check)}" for check in finding["earlier_checks"]]


def _in_brief(finding: Json) -> Iterator[str]:
    """With only the top sentence of the sources that decided."""
    if finding["verdict"]:
        yield _verdict(finding)
    yield from _reasons(finding)
    yield from (_evidence(read.evidence[0]) for read in findings.deciding(finding))
    yield from _earlier(finding)


def _source(read: Read) -> Iterator[str]:
    source = read.source
    about = [source["name"], source["url"] and f"<{source['url']}>", source["date"] and f"({source['date']})"]
    yield f"{' '.join(filter(None, about))}: {_say.name(source['verdict']).lower()}"
    yield from map(_evidence, read.evidence)


def _evidence(sentence: Json) -> str:
    stance = sentence["stance"]
    alone = f" [alone: {_say.name(max(stance, key=stance.get)).lower()}]" if stance else ""
    return f"  {sentence['attention']:4.0%}  {_placed(findings.evidence_text(sentence), sentence)}{alone}"


def _placed(text: str, sentence: Json) -> str:
    location, speaker = sentence["location"], sentence["speaker"]
    return f"{f'({location}) ' if location else ''}{f'{speaker}: ' if speaker else ''}{text}"
