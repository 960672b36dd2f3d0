"""`factcheck merge`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from factcheck.cli import shared
from factcheck.errors import InputError
from factcheck.reports.terminal import one_line

if TYPE_CHECKING:
    from factcheck.annotation.agreement import Agreement
    from factcheck.annotation.exports import Json

SUMMARY = "merge annotation exports: agreement, and one settled set"

NAMES = {"verdict": "verdict", "evidence": "evidence", "spans": "failing words", "worthy": "worthiness"}
MAX_LISTED = 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exports", type=Path, nargs="+", metavar="EXPORT", help="a .jsonl file from Annotate")
    parser.add_argument("--output", "-o", type=Path, metavar="OUT", help="write the merged set to this .jsonl file")


def run(arguments: Namespace) -> None:
    from factcheck.annotation.agreement import agreement
    from factcheck.annotation.exports import LEADING, gather
    from factcheck.annotation.merging import team_fields

    output = arguments.output
    if output and output.suffix.lower() != ".jsonl":
        raise InputError(f"The output is JSON Lines: name it {output.stem}.jsonl.")
    if output and output.exists() and any(map(output.samefile, arguments.exports)):
        raise InputError(f"{output.name} is one of the exports. Choose another name for the output.")
    gathered = gather(arguments.exports)
    lines = [dict.fromkeys(LEADING) | team_fields(item) | about for about, item in gathered]
    report = [*_table(agreement([item for _, item in gathered])), *_progress(lines)]
    if output:
        _write(output, lines)
        report.append(one_line(f"Wrote {output}."))
    shared.write("".join(f"{line}\n" for line in report))


def _table(found: "Agreement") -> Iterator[str]:
    rows = {one_line(f"Kappa, {first} and {second}"): scores for (first, second), scores in found.kappas.items()}
    if found.alphas:
        rows["Alpha, everyone"] = found.alphas
    if not rows:
        return
    width = max(map(len, rows))
    yield " " * width + "".join(f"{name:>16}" for name in NAMES.values())
    for title, scores in rows.items():
        cells = (f"{'-' if s.value is None else f'{s.value:.2f}'} ({s.items})" for s in scores.values())
        yield title.ljust(width) + "".join(f"{cell:>16}" for cell in cells)
    yield ""


def _progress(lines: Sequence["Json"]) -> Iterator[str]:
    still_open = [line for line in lines if line["disputed"]]
    settled = sum(line["settled"] for line in lines)
    unanswered = sum(not line["answers"] for line in lines)
    agreed = len(lines) - len(still_open) - settled - unanswered
    counts = {"Undisputed": agreed, "Settled": settled, "Open": len(still_open), "Unanswered": unanswered}
    yield f"Items: {len(lines)}. " + " ".join(f"{name}: {count}." for name, count in counts.items())
    for line in still_open[:MAX_LISTED]:
        which = line["claim"][:60] if line["id"] is None else f"id {line['id']}"
        yield "  " + one_line(f"{which}: {', '.join(NAMES[question] for question in line['disputed'])}")
    if still_open:
        yield "To settle what is open, import these exports in Annotate."


def _write(path: Path, lines: Sequence["Json"]) -> None:
    """An earlier output stays whole if this one fails. Half a surrogate pair is written as JSON's escape."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.writelines(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
