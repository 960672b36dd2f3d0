"""What the server serves besides Gradio's page and queue, and which of Gradio's routes it closes."""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from gradio.route_utils import FnIndexInferError
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from factcheck.paths import ASSETS
from factcheck.ui.endpoints import explain
from factcheck.ui.forms import ASSETS_URL
from factcheck.ui.settings import MAX_REQUEST_BYTES, settings

# Files arrive inside calls and results leave in them, so nothing needs to store, serve or relay a file.
_UNUSED = re.compile(r"/gradio_api/(upload|file[=/]|proxy=|stream/|process_recording|deep_link|(undo-)?vibe-)")
_WRONG_ARGUMENT = re.compile(r"Parameter `.*` is not a valid key-word argument\.|No value provided for .*", re.DOTALL)


class CloseUnusedRoutes:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        closed = scope["type"] == "http" and _UNUSED.search(scope["path"])
        await (PlainTextResponse("Not Found", 404) if closed else self.app)(scope, receive, send)


class ExplainErrors:
    """Gradio's routes answer a bare 500 to a wrong name, and log an exception's message."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        try:
            await self.app(scope, receive, send)
        except Exception as error:
            if isinstance(error, TypeError) and (wrong := _WRONG_ARGUMENT.match(str(error))):
                response = JSONResponse({"error": wrong[0]}, 422)
            elif isinstance(error, FnIndexInferError | KeyError) and "/call/" in scope["path"]:
                response = JSONResponse({"error": "There is no such endpoint. /gradio_api/info lists them."}, 404)
            else:
                response = JSONResponse({"error": explain(error)}, 500)
            await response(scope, receive, send)


class Revalidated(StaticFiles):
    """After an upgrade, a browser must not mix cached scripts with new ones."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def app_kwargs(notices: Callable[[Request], Response]) -> dict[str, Any]:
    return {
        "routes": [
            Route(f"/{ASSETS_URL}/js/settings.js", lambda _: settings()),
            Route(f"/{ASSETS_URL}/notices", notices),
            Mount(f"/{ASSETS_URL}/plotly", Revalidated(directory=str(files("plotly") / "package_data"))),
            Mount(f"/{ASSETS_URL}", Revalidated(directory=ASSETS)),
        ],
        "middleware": [
            Middleware(CloseUnusedRoutes),
            Middleware(ExplainErrors),
            Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES),
        ],
        "openapi_url": None,
    }
