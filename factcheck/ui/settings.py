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


def translations(language: Language, pattern: str = "page/*.toml") -> dict[str, str]:
    """The page's English phrases in a language, from files in its profile."""
    files = sorted(languages.folder(language).glob(pattern))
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
        "errors": {language: translations(language, "errors.toml") for language in Language},
        "choices": CHOICES,
        "examples": json.loads((ASSETS / "examples.json").read_text(encoding="utf-8")),
    }
    module = f"export default {json.dumps(values)};"
    return Response(module, media_type="text/javascript", headers={"Cache-Control": "no-cache"})
