"""Imports run one way, as docs/architecture.md draws them."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import factcheck

PACKAGE = Path(factcheck.__file__).parent
STAGES = {"retrieval", "verification", "figures", "worthiness"}


def imports():
    """Each module, and the modules that it imports, inside functions too. Annotations alone do not count."""
    files = {".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}
    found = {}
    for name, path in files.items():
        body = ast.parse(path.read_text(encoding="utf-8")).body
        run = [node for node in body if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")]
        found[name] = set()
        for node in (inner for outer in run for inner in ast.walk(outer)):
            if isinstance(node, ast.ImportFrom):
                found[name] |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
    return found


def room(module):
    return [*module.split("."), ""][1]


def test_no_modules_import_each_other_in_a_circle():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()


def test_no_stage_imports_another():
    for module, imported in imports().items():
        if room(module) in STAGES:
            assert {room(other) for other in imported if other.startswith("factcheck.")} & STAGES <= {room(module)}


def test_only_the_page_imports_gradio_and_nothing_imports_training():
    for module, imported in imports().items():
        libraries = {other.partition(".")[0] for other in imported}
        assert "train" not in libraries
        assert room(module) == "ui" or "gradio" not in libraries
