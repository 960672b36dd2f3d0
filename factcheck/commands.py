"""What each command does. Inputs are read before the models load, so that a mistake in one shows at once."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from factcheck import terminal
from factcheck.errors import InputError
from factcheck.options import MAX_FILE_BYTES, Language
from factcheck.results import Scan
from factcheck.spreadsheet import SCAN_COLUMNS, flatten, to_csv
from factcheck.text.source import Source

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

_METHOD_OPTIONS = ("language", "genre", "retriever", "reader", "k", "ensemble", "stance")


def serve(arguments: Namespace) -> None:
    from factcheck.ui import server

    server.serve(_checker(arguments), host=arguments.host, port=arguments.port)


def download(arguments: Namespace) -> None:
    _checker(arguments).preload(list(Language) if arguments.all else [Language.EN], everything=arguments.all)
    print("The models are ready.", file=sys.stderr)


def verify(arguments: Namespace) -> None:
    with redirect_stdout(sys.stderr):  # whatever a library prints stays out of the result
        sources = _read(arguments.sources)
        if arguments.wikipedia:
            from factcheck.text.wikipedia import find_on_wikipedia

            sources += find_on_wikipedia(arguments.claim, arguments.language)
            if not sources:
                raise InputError("Wikipedia has no article that matches the claim. Give a source.")
        result = _checker(arguments).verify(arguments.claim, sources, context=arguments.context, **_options(arguments))
    _write(terminal.json_text(result) if arguments.json else terminal.verification_text(result))


def scan(arguments: Namespace) -> None:
    with redirect_stdout(sys.stderr):
        text, *sources = _read([arguments.file, *arguments.sources])
        checker, options = _checker(arguments), _options(arguments)
        result = checker.scan(text, [] if arguments.wikipedia else sources, threshold=arguments.threshold, **options)
        if arguments.wikipedia:
            result = _check_on_wikipedia(checker, text, result, sources, options)
    if arguments.csv:
        _write(to_csv((flatten(sentence.to_dict()) for sentence in result.sentences), SCAN_COLUMNS))
    else:
        _write(terminal.json_text(result) if arguments.json else terminal.scan_text(result))


def batch(arguments: Namespace) -> None:
    from factcheck.batch import run_batch
    from factcheck.text.tables import read_rows

    read_rows(arguments.file)  # raises now if the table cannot be used
    checker, failed = _checker(arguments), 0
    with tqdm(unit="row", mininterval=1, delay=0.01) as bar:

        def progress(done: int, total: int, result: dict[str, Any] | None) -> None:
            nonlocal failed
            if result is None:
                bar.total, bar.initial, bar.n, bar.last_print_n = total, done, done, done
                if done:
                    bar.write(f"Resuming after row {done} of {total}.", file=sys.stderr)
            else:
                failed += "error" in result
                bar.update()

        run_batch(
            checker,
            arguments.file,
            arguments.output,
            models=arguments.checkpoint,
            progress=progress,
            **_options(arguments),
        )
    errors = f" In this run, {failed} had an error, which is given in its place." if failed else ""
    print(terminal.one_line(f"{bar.n} rows are in {arguments.output}.{errors}"), file=sys.stderr)


def _check_on_wikipedia(
    checker: "FactChecker", text: Source, scan: Scan, sources: list[Source], options: dict[str, Any]
) -> Scan:
    """Each worthy sentence gets its own articles, beside the sources that were given."""
    from factcheck.text.wikipedia import find_on_wikipedia, key_terms

    document = checker.read(text, language=scan.language, genre=scan.genre)
    method = {name: value for name, value in options.items() if name not in ("genre", "ensemble")}
    sentences = list(scan.sentences)
    for i in tqdm([i for i, sentence in enumerate(sentences) if sentence.worthiness.worthy], unit="claim", delay=1):
        claim = sentences[i].text
        articles = find_on_wikipedia(claim, scan.language) if any(key_terms(claim, scan.language)) else []
        sentences[i] = checker.verify_scanned(document, {i: sentences[i]}, sources + articles, **method)[i]
    return replace(scan, sentences=tuple(sentences))


def _checker(arguments: Namespace) -> "FactChecker":
    from factcheck.checker import FactChecker

    return FactChecker.load(*arguments.checkpoint)


def _options(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in _METHOD_OPTIONS if (value := getattr(arguments, name))}


def _read(places: Sequence[str]) -> list[Source]:
    if places.count("-") > 1:
        raise InputError("Standard input (-) can be read only once.")
    return [_read_one(place) for place in places]


def _read_one(place: str) -> Source:
    if place == "-":
        return Source.from_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input")
    return Source.from_url(place) if place.lower().startswith(("http://", "https://")) else Source.from_file(place)


def _write(text: str) -> None:
    """UTF-8 whatever the locale, and with CSV's line ends as they are."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
