"""Every phrase of the page has a wording in each other language."""

import ast
import re

import pytest
from driving import EXAMPLES

from factcheck.options import Language
from factcheck.paths import ASSETS
from factcheck.ui import forms, page
from factcheck.ui.settings import translations

OTHERS = [language for language in Language if language is not Language.EN]
SCRIPTS = "".join(path.read_text("utf-8") for path in (ASSETS / "js").rglob("*.js"))


def script_phrases():
    for literal in re.findall(r"""\bt\(\s*("(?:[^"\\]|\\.)*"|'[^']*')""", SCRIPTS):
        yield ast.literal_eval(literal)
    for noun in re.findall(r'\bcount\((?:[^()"]|\([^()]*\))*, "([^"]+)"\)', SCRIPTS):
        yield from (f"{{n}} {noun}", f"{{n}} {noun}s")


def form_phrases():
    for path in (ASSETS.parent / "factcheck" / "ui").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in {"t", "paste_box", "empty_state"}:
                yield from (argument.value for argument in node.args if isinstance(argument, ast.Constant))
    yield from (page.TAGLINE, page.CAUTION, *map(str.capitalize, page.TABS))
    for name, choices in forms.CHOICES.items():
        yield forms.LABELS.get(name, name.capitalize())
        yield from (label for label, _ in choices if not label.isdigit())
    yield from (example["label"] for examples in EXAMPLES.values() for example in examples)


@pytest.mark.parametrize("language", OTHERS)
def test_no_phrase_is_left_in_english(language):
    phrases = {*script_phrases(), *form_phrases()}
    assert {"Switch off", "{n} sentences", "Check the claim"} <= phrases
    assert sorted(phrases - set(translations(language))) == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_wording_has_the_blanks_of_its_phrase(language):
    for phrase, wording in translations(language).items():
        assert set(re.findall(r"{\w+}", wording)) == set(re.findall(r"{\w+}", phrase)), phrase


@pytest.mark.parametrize("language", OTHERS)
def test_each_translated_error_is_one_that_the_server_gives(language):
    messages = set()
    for path in (ASSETS.parent / "factcheck").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            messages.add("".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts))
    errors = translations(language, "errors.toml")
    assert errors
    assert [error for error in errors if re.sub(r"{\w+}", "{}", error) not in messages] == []
