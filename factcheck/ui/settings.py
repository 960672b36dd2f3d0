"""What the page's scripts need to know of the Python side."""

import json
import tomllib

from starlette.responses import Response

from factcheck import __version__, languages
from factcheck.options import MAX_FILE_BYTES, MAX_SOURCES, Language
from factcheck.paths import ASSETS
from factcheck.ui import ZERO_GPU
from factcheck.ui.forms import CHOICES

MAX_REQUEST_BYTES = MAX_FILE_BYTES * 3 // 2  # the largest file in base64, with room to spare

REPORT_STYLES = ("base.css", "verdict.css", "report.css")


def translations(language: Language) -> dict[str, str]:
    """The page's English phrases in a language, from the files in its profile's `page` folder."""
    files = sorted(languages.folder(language).glob("page/*.toml"))
    return {key: text for file in files for key, text in tomllib.loads(file.read_text("utf-8")).items()}


def settings() -> Response:
    """As a JavaScript module."""
    values = {
        "version": __version__,
        "maxFileBytes": MAX_FILE_BYTES,
        "maxRequestBytes": MAX_REQUEST_BYTES,
        "maxSources": MAX_SOURCES,
        "oneCall": ZERO_GPU,  # there each call costs one of a visitor's few daily runs
        "translations": {language: translations(language) for language in Language},
        "choices": CHOICES,
        "reportCss": "".join((ASSETS / "css" / name).read_text(encoding="utf-8") for name in REPORT_STYLES),
        "examples": json.loads((ASSETS / "examples.json").read_text(encoding="utf-8")),
    }
    module = f"export default {json.dumps(values)};"
    return Response(module, media_type="text/javascript", headers={"Cache-Control": "no-cache"})
