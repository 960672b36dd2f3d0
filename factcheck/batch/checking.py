"""A result for every row, failed or not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from factcheck.batch.rows import Row
from factcheck.errors import InputError
from factcheck.pipeline.inputs import Request
from factcheck.results import Result
from factcheck.sources.source import Source

if TYPE_CHECKING:
    from factcheck.checker import FactChecker

Json = dict[str, Any]

_PAGES_KEPT = 32  # rows that share a link are usually near each other


def check_rows(
    checker: "FactChecker", rows: Iterable[Row], *, review: bool = False, fetch_links: bool = False, **options: Any
) -> Iterator[Json]:
    """One result for each row, in order: what tells the row apart, and either the JSON of `verify` or an `error`.

    `options` are those of `verify`. A row's own language, genre and context come before them. With `review`, each
    claim is a whole draft, and gets the JSON of `review`.
    """
    rest = with_links_fetched(rows) if fetch_links else iter(rows)
    while part := list(islice(rest, 1 if review else checker.claims_at_once)):
        yield from _check_together(checker, part, review, options)


def with_links_fetched(rows: Iterable[Row]) -> Iterator[Row]:
    """A row's pages come after its texts. A link that cannot be read costs only its row."""

    @lru_cache(_PAGES_KEPT)
    def fetch(link: str) -> Source | InputError:
        try:
            return Source.from_url(link)
        except InputError as error:
            return error  # kept too, so that a dead link is waited for once

    for row in rows:
        for link in row.links:
            if isinstance(page := fetch(link), InputError):
                row = row.failed(page)
                break
            row = replace(row, sources=(*row.sources, page), error=None, links=())
        yield row


def unchecked(row: Row) -> Json:
    """The result of a row that cannot be checked or, if it has no error, that a stopped batch did not reach."""
    if row.error:
        return {**_identity(row), "status": "error", "error": row.error}
    return {**_identity(row), "status": "not_checked", "error": "The batch was stopped before this row."}


def _identity(row: Row) -> Json:
    return {"id": row.id, "sheet": row.sheet, "row": row.row, "claim": row.claim, "columns": row.columns}


def _check_together(checker: "FactChecker", rows: list[Row], review: bool, options: Json) -> list[Json]:
    good = [row for row in rows if not row.error]
    try:
        results = iter(_results(checker, good, review, options))
    except InputError as error:  # a model that cannot be loaded is no fault of a row, and stops the batch
        if len(rows) == 1:
            return [unchecked(rows[0].failed(error))]
        return [result for row in rows for result in _check_together(checker, [row], review, options)]
    return [
        unchecked(row) if row.error else {**_identity(row), "status": "checked", **next(results).to_dict()}
        for row in rows
    ]


def _results(checker: "FactChecker", rows: list[Row], review: bool, options: Json) -> Iterable[Result]:
    if review:
        return [checker.review(row.claim, row.sources, **options | _own(row)) for row in rows]
    return checker.verify_many([Request(row.claim, row.sources, **options | _own(row)) for row in rows])


def _own(row: Row) -> Json:
    return {name: value for name in ("language", "genre", "context") if (value := getattr(row, name))}
