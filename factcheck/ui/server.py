"""Starts the server. docs/hosting.md lists its settings."""

import gc
import json
import logging
import os
import sys
import time
from functools import partial
from threading import Thread

from factcheck.checker import FactChecker
from factcheck.errors import FactCheckError, InputError
from factcheck.options import Language
from factcheck.paths import ASSETS
from factcheck.runtime.device import on_the_cpu
from factcheck.ui import ZERO_GPU, calls, page, public_api, routes
from factcheck.ui.blocks import Blocks
from factcheck.ui.endpoints import Lane
from factcheck.ui.notices import notices
from factcheck.ui.worker import Worker

DEFAULT_QUEUE = 64

# A model asks for the interpreter again after each of its hundreds of operations. While another visitor's text is
# being split, it would wait Python's usual 5 ms each time.
SWITCH_SECONDS = 0.0002


def serve(checker: FactChecker, host: str | None = None, port: int | None = None) -> None:
    """Serve until interrupted. With no host, listen on loopback, or where GRADIO_SERVER_NAME says, as on Spaces."""
    if port is not None and not 0 <= port < 2**16:
        raise InputError(f"The port is {port}. Give a number up to 65535.")
    logins, queue = _logins(), _queue_size()
    sys.setswitchinterval(SWITCH_SECONDS)
    worker = Worker(checker)
    preloading = Thread(target=_preload, args=(checker,), daemon=True)
    if ZERO_GPU:
        _load_before_the_fork(checker)
    else:
        preloading.start()

    with Blocks(title="factcheck", analytics_enabled=False, fill_width=True) as blocks:
        page.build(checker.library.name if checker.library else None)
        public_api.add(worker)
        calls.add(worker)
    blocks.queue(max_size=queue, api_open=False)
    gc.freeze()  # what there is so far lives for good, and walking it would take a second
    Thread(target=_collect_garbage, daemon=True).start()
    try:
        blocks.launch(
            server_name=host,
            server_port=port,
            auth=logins or None,
            share=False,
            theme=page.THEME,
            css=page.styles(),
            i18n=page.I18N,
            max_threads=sum(lane.value[1] for lane in Lane),
            favicon_path=ASSETS / "icon.svg",
            footer_links=["api"],
            enable_monitoring=False,
            run_history=False,
            mcp_server=False,
            pwa=False,
            num_workers=0,  # they would take uploads, which `routes` refuses
            state_session_capacity=4 * queue,
            app_kwargs=routes.app_kwargs(partial(notices, blocks, preloading)),
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host or 'loopback'}, port {port or 7860}. {error}") from error


def _preload(checker: FactChecker) -> None:
    try:
        checker.preload()
    except FactCheckError as error:  # the page stays up, and the next check tries again
        logging.getLogger("factcheck").warning("%s", error)


def _load_before_the_fork(checker: FactChecker) -> None:
    """What ZeroGPU's forked processes load is lost, and is paid for in a visitor's GPU time."""
    checker.preload(tuple(Language), everything=True)
    with on_the_cpu():  # the copies for when a quota is spent; and using them loads the word lists and the units
        checker.preload(tuple(Language))
        for example in json.loads((ASSETS / "examples.json").read_text(encoding="utf-8"))["verify"]:
            checker.verify(example["claim"], example.get("source", ()), reader="quick")
        for language in Language:
            checker.verify("Harlow: 5 km.", "Harlow: 5000 m.", language=language, reader="quick")


def _collect_garbage() -> None:
    """A refused request is caught in a cycle with its error. Python counts objects, not bytes, so it would stay."""
    while True:
        start = time.thread_time()
        gc.collect()
        time.sleep(max(1, 50 * (time.thread_time() - start)))


def _logins() -> list[tuple[str, str]]:
    pairs = [pair.partition(":") for pair in os.environ.get("FACTCHECK_LOGIN", "").split()]
    if not all(name and password for name, _, password in pairs):
        raise InputError("FACTCHECK_LOGIN must hold name:password pairs, separated by spaces.")
    return [(name, password) for name, _, password in pairs]


def _queue_size() -> int:
    size = os.environ.get("FACTCHECK_QUEUE", str(DEFAULT_QUEUE))
    if not size.isdecimal() or int(size) < 1:
        raise InputError(f"FACTCHECK_QUEUE must be a whole number above 0, not {size!r}.")
    return int(size)
