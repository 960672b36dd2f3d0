"""Results, given as their JSON, as one HTML file that needs no script, network or other file."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from factcheck import __version__
from factcheck.options import Language
from factcheck.paths import ASSETS
from factcheck.reports import findings
from factcheck.reports.findings import Json
from factcheck.reports.wording import SYMBOLS, Wording, quote_side

_STYLES = ("base.css", "verdict.css", "report.css")
_ROWS = "<!-- rows -->"  # in batch.html; escaping keeps it out of any user's text


def report(result: Json, *, notes: Sequence[str] = (), language: str = Language.EN) -> str:
    """Of a claim, a scan or a review. `notes` are lines for under the title, and `language` is the report's own."""
    template = "review.html" if "counts" in result else "scan.html" if "sentences" in result else "claim.html"
    return _render(template, language, result=result, notes=notes)


def batch_report(results: Sequence[Json], *, notes: Sequence[str] = (), language: str = Language.EN) -> str:
    opening, closing = batch_frame(results, notes=notes, language=language)
    return opening + batch_rows(results, language=language) + closing


def batch_frame(results: Sequence[Json], *, notes: Sequence[str] = (), language: str = Language.EN) -> tuple[str, str]:
    """What goes before and after the rows. It reads only each result's `status`, `verdict` and `partly`."""
    statuses = Counter(result["status"] for result in results)
    claims = (result for result in results if result["status"] == "checked" and "counts" not in result)
    verdicts = Counter((result.get("verdict"), result.get("partly")) for result in claims)
    opening, closing = _render("batch.html", language, statuses=statuses, verdicts=verdicts, notes=notes).split(_ROWS)
    return opening, closing


def batch_rows(results: Sequence[Json], *, language: str = Language.EN) -> str:
    return _render("rows.html", language, results=results)


def _render(template: str, language: str, **values: Any) -> str:
    return _environment(Language(language)).get_template(template).render(**values, today=date.today())


@cache
def _environment(language: Language) -> Environment:
    loader = PackageLoader(__package__)
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False)
    say = Wording(language)
    environment.globals |= {
        "say": say,
        "t": say.t,
        "findings": findings,
        "quote_side": quote_side,
        "symbols": SYMBOLS,
        "version": __version__,
        "styles": "".join((ASSETS / "css" / name).read_text(encoding="utf-8") for name in _STYLES),
    }
    environment.filters["percent"] = "{:.0%}".format
    environment.tests["web_address"] = lambda url: re.match(r"https?://", url or "", re.IGNORECASE)
    return environment
