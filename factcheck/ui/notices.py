"""Why a visitor is kept waiting: a model's download, or a pause in their own call. The page asks now and then."""

import math
import time
from threading import Thread

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from factcheck.runtime import hub
from factcheck.ui.blocks import Blocks
from factcheck.ui.endpoints import Json

DOWNLOADING = "Downloading a model: {done} of {total} MB. This happens only once."


def notices(blocks: Blocks, preloading: Thread, request: Request) -> Response:
    """Each notice is a phrase for the page to translate, with its values. `starting` asks the page to ask again."""
    found: list[Json] = [
        {"phrase": DOWNLOADING, "values": {"done": done // 10**6, "total": total // 10**6}}
        for done, total in list(hub.downloads.values())
        if total >= 10**6
    ]
    for visitor in filter(None, map(blocks.visitors.get, request.query_params.getlist("event"))):
        if (seconds := math.ceil(visitor.until - time.monotonic())) > 0:
            found.append({"phrase": visitor.phrase, "values": {"seconds": seconds}})
    return JSONResponse({"notices": found, "starting": preloading.is_alive()}, headers={"Cache-Control": "no-store"})
