"""Results as text for a terminal, in which nothing from a claim or a source can act as a control code."""

import re
from collections.abc import Iterator

from factcheck.results import Finding, Result, Scan, Verification

# Escapes and other controls, the marks that reverse the direction of text, and halves of characters.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EVIDENCE_IN_A_SCAN = 1


def one_line(text: str) -> str:
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def json_text(result: Result) -> str:
    """The same JSON, with escapes for the controls that JSON lets through."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", result.to_json()) + "\n"


def verification_text(result: Verification) -> str:
    worthiness = result.worthiness
    components = ", ".join(f"{name} {score:.2f}" for name, score in worthiness.components.items())
    lines = [
        f"Claim: {one_line(result.claim)}",
        f"Verdict: {_verdict(result) if result.verdict else 'none. Give a source, or add --wikipedia.'}",
        f"Worth checking: {'yes' if worthiness.worthy else 'no'}, {worthiness.score:.2f} ({components})",
    ]
    if result.sources:
        lines += ["", "Evidence, by attention:", *_evidence(result)]
    return "\n".join(lines) + "\n"


def scan_text(scan: Scan) -> str:
    worthy = sorted((s for s in scan.sentences if s.worthiness.worthy), key=lambda s: -s.worthiness.score)
    lines = [f"{len(worthy)} of {len(scan.sentences)} are worth checking ({scan.genre}, {scan.language})."]
    for sentence in worthy:
        lines += ["", f"{sentence.worthiness.score:.2f}  {_quote(sentence.text, sentence.speaker, sentence.location)}"]
        if sentence.verdict:
            lines += [f"      {line}" for line in (_verdict(sentence), *_evidence(sentence, _EVIDENCE_IN_A_SCAN))]
    return "\n".join(lines) + "\n"


def _verdict(finding: Finding) -> str:
    shares = ", ".join(f"{label} {share:.0%}" for label, share in (finding.probabilities or {}).items())
    return f"{str(finding.verdict).upper()} ({shares})".replace("_", " ")


def _evidence(finding: Finding, most: int | None = None) -> Iterator[str]:
    for index, source in enumerate(finding.sources):
        link = f" <{source.url}>" if source.url else ""
        yield one_line(f"{source.name}{link}: {source.verdict.replace('_', ' ')}")
        for read in sorted((e for e in finding.evidence if e.source == index), key=lambda e: -e.attention)[:most]:
            stance = read.stance or {}
            alone = f" [alone: {max(stance, key=stance.__getitem__).replace('_', ' ')}]" if stance else ""
            yield f"  {read.attention:4.0%}  {_quote(read.text, read.speaker, read.location)}{alone}"


def _quote(text: str, speaker: str | None, location: str | None) -> str:
    return one_line(f"{f'({location}) ' if location else ''}{f'{speaker}: ' if speaker else ''}{text}")
