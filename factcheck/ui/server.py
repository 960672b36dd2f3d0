"""Starts the server. docs/hosting.md lists its settings."""

import logging
import os
from threading import Thread

import gradio as gr

from factcheck.checker import FactChecker
from factcheck.errors import FactCheckError, InputError
from factcheck.options import Language
from factcheck.paths import ASSETS
from factcheck.ui import ZERO_GPU, calls, page, public_api, routes
from factcheck.ui.worker import Worker

DEFAULT_QUEUE = 64


def serve(checker: FactChecker, host: str | None = None, port: int | None = None) -> None:
    """Serve until interrupted. With no host, listen on loopback, or where GRADIO_SERVER_NAME says, as on Spaces."""
    logins, queue = _logins(), _queue_size()
    worker = Worker(checker)
    if ZERO_GPU:
        checker.preload(tuple(Language), everything=True)  # what its forked processes load is lost
    else:
        Thread(target=_preload, args=(worker,), daemon=True).start()

    with gr.Blocks(title="factcheck", analytics_enabled=False, fill_width=True) as blocks:
        page.build()
        public_api.add(worker)
        calls.add(worker)
    blocks.queue(max_size=queue, api_open=False)
    try:
        blocks.launch(
            server_name=host,
            server_port=port,
            auth=logins or None,
            share=False,
            theme=page.THEME,
            css=page.styles(),
            favicon_path=ASSETS / "icon.svg",
            footer_links=["api"],
            enable_monitoring=False,
            run_history=False,
            mcp_server=False,
            pwa=False,
            num_workers=0,  # they would take uploads, which `routes` refuses
            state_session_capacity=4 * queue,
            app_kwargs=routes.app_kwargs(),
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {host or 'loopback'}, port {port or 7860}. {error}") from error


def _preload(worker: Worker) -> None:
    try:
        worker.run(FactChecker.preload)
    except FactCheckError as error:  # the page stays up, and the next check tries again
        logging.getLogger("factcheck").warning("%s", error)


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
