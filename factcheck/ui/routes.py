"""What the server serves besides Gradio's page and queue, and which of Gradio's routes it closes."""

import re
from importlib.resources import files
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from factcheck.paths import ASSETS
from factcheck.ui.forms import ASSETS_URL
from factcheck.ui.settings import MAX_REQUEST_BYTES, settings

# Files arrive inside calls and results leave in them, so nothing needs to store, serve or relay a file.
_UNUSED = re.compile(r"/gradio_api/(upload|file[=/]|proxy=|stream/|process_recording|deep_link|(undo-)?vibe-)")


class CloseUnusedRoutes:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        closed = scope["type"] == "http" and _UNUSED.search(scope["path"])
        await (PlainTextResponse("Not Found", 404) if closed else self.app)(scope, receive, send)


class Revalidated(StaticFiles):
    """After an upgrade, a browser must not mix cached scripts with new ones."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def app_kwargs() -> dict[str, Any]:
    return {
        "routes": [
            Route(f"/{ASSETS_URL}/js/settings.js", lambda _: settings()),
            Mount(f"/{ASSETS_URL}/plotly", Revalidated(directory=str(files("plotly") / "package_data"))),
            Mount(f"/{ASSETS_URL}", Revalidated(directory=ASSETS)),
        ],
        "middleware": [Middleware(CloseUnusedRoutes), Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES)],
        "openapi_url": None,
    }
