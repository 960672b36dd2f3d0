"""The documented endpoints: the arguments and the JSON of the methods with the same names."""

from collections.abc import Callable
from dataclasses import fields
from inspect import Parameter, Signature
from typing import Any

from factcheck.checker import FactChecker
from factcheck.options import Choice, Options
from factcheck.pipeline.scanning import Scanning
from factcheck.ui import steps
from factcheck.ui.endpoints import Json, Lane, add_public
from factcheck.ui.worker import Worker


def _arguments() -> dict[str, tuple[Any, Any]]:
    """Each argument's type and default. A choice is text here, so that the checker's own message names its values."""
    arguments: dict[str, tuple[Any, Any]] = {
        "claim": (str, Parameter.empty),
        "text": (str, Parameter.empty),
        "draft": (str, Parameter.empty),
        "sources": (list[str] | str | None, None),
        "context": (str | None, None),
        "selected": (list[tuple[int, int, int]] | None, None),
        "threshold": (float | None, None),
    }
    for option in fields(Options):
        kind = str if issubclass(option.metadata["kind"], Choice) else option.metadata["kind"]
        arguments[option.name] = (kind | None, None) if option.default is None else (kind, kind(option.default))
    return arguments


def _taking(names: str, function: Callable[..., Json]) -> Callable[..., Json]:
    """`function` with these parameters. Callers can give them by position, so a new one goes last."""
    arguments = _arguments()
    function.__annotations__ = {name: arguments[name][0] for name in names.split()} | {"return": dict}
    parameters = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=arguments[name][0], default=arguments[name][1])
        for name in names.split()
    ]
    vars(function)["__signature__"] = Signature(parameters, return_annotation=dict)
    return function


def add(worker: Worker) -> None:
    def finish(job: Scanning) -> Json:
        for _ in steps.stream(worker, job):
            pass
        return job.result().to_dict()

    def verify(**arguments: Any) -> Json:
        """Check a claim against sources. A source is always text, never a path or a link."""
        return worker.run(FactChecker.verify, **arguments).to_dict()

    def scan(**arguments: Any) -> Json:
        """Score every sentence for check-worthiness. With sources, the worthy ones get verdicts too."""
        return finish(worker.checker.start_scan(**arguments))

    def review(**arguments: Any) -> Json:
        """Check every sentence of a draft that asserts something, and mark the words that the sources do not back."""
        return finish(worker.checker.start_review(**arguments))

    method = "retriever reader k ensemble stance"
    add_public(Lane.SHORT, _taking(f"claim sources language genre context {method} selected library", verify))
    add_public(Lane.LONG, _taking(f"text sources language genre {method} threshold library", scan))
    add_public(Lane.LONG, _taking(f"draft sources language genre {method} library", review))
