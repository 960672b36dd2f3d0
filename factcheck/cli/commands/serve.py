"""`factcheck serve`."""

from argparse import ArgumentParser, Namespace

from factcheck.cli import shared

SUMMARY = "serve the web page and the HTTP endpoints"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: loopback)")
    parser.add_argument("--port", type=int, help="the port to listen on")
    shared.add_checkpoint_option(parser)


def run(arguments: Namespace) -> None:
    from factcheck.ui import server

    server.serve(shared.load_checker(arguments), host=arguments.host, port=arguments.port)
