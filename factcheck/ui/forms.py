"""Controls that several tabs share, and the link from a form to its script in assets/js."""

import json
from collections.abc import Mapping
from typing import Any

import gradio as gr
from gradio.components import Component
from gradio.i18n import I18nData

from factcheck.options import MAX_K, Ensemble, Genre, Language, Reader, Retriever

# Under /gradio_api because, with server-side rendering, other paths never reach Python.
ASSETS_URL = "gradio_api/page"

# An option's (label, value) pairs, the default first. An empty value leaves the choice to the checker.
CHOICES: dict[str, list[tuple[str, str]]] = {
    "retriever": [
        ("BM25 + neural re-ranking", Retriever.HYBRID),
        ("Word overlap + Levenshtein", Retriever.LEVENSHTEIN),
        ("Word overlap + SBERT", Retriever.SBERT),
    ],
    "reader": [
        ("Joint: sentences together", Reader.JOINT),
        ("Paper: one pair at a time", Reader.PAPER),
        ("Quick: the small model alone", Reader.QUICK),
    ],
    "k": [("Automatic", ""), *((str(k), str(k)) for k in range(1, MAX_K + 1))],
    "language": [("Detect", ""), ("English", Language.EN), ("Spanish", Language.ES)],
    "genre": [("Detect", ""), ("Document", Genre.DOCUMENT), ("Tweets", Genre.TWEETS), ("Debate", Genre.DEBATE)],
    "ensemble": [
        ("Default", ""),
        ("Features", Ensemble.FEATURES),
        ("Context (English)", Ensemble.CONTEXT),
        ("Transformers (Spanish)", Ensemble.TRANSFORMERS),
    ],
}
LABELS = {"k": "Sentences to read (k)", "ensemble": "Check-worthiness ensemble"}


def t(words: str) -> str:
    """A label that Gradio shows in the browser's language, from the phrases that the scripts use too."""
    return str(I18nData(words))


def choices(*names: str) -> dict[str, gr.Dropdown]:
    with gr.Row():
        return {
            name: gr.Dropdown(
                [(t(label), str(value)) for label, value in CHOICES[name]],
                value=str(CHOICES[name][0][1]),
                label=t(LABELS.get(name, name.capitalize())),
                filterable=False,
                interactive=True,
                min_width=220,
            )
            for name in names
        }


def paste_box(label: str, placeholder: str, *, lines: int) -> gr.Textbox:
    """It keeps its height, so the button below stays where it is however much is pasted."""
    return gr.Textbox(label=t(label), placeholder=t(placeholder), lines=lines, max_lines=lines, autoscroll=False)


def _module(name: str) -> str:
    return f"import(new URL('{ASSETS_URL}/js/{name}.js', document.baseURI))"


def phrase(tag: str, words: str) -> str:
    """An element whose English words `markup` puts into the browser's language."""
    return f"<{tag} data-phrase>{words}</{tag}>"


def markup(html: str, then: str = "") -> gr.HTML:
    """No visitor's text ever passes through its template."""
    translate = f"{_module('i18n')}.then(script => script.translate(element))"
    return gr.HTML(html_template=html, js_on_load=translate + then, apply_default_css=False, elem_classes="fc")


def slot(module: str, function: str, placeholder: str = "") -> gr.HTML:
    """A place on the page that a script fills."""
    mount = f".then(() => {_module(module)}).then(script => script.{function}(element, trigger))"
    return markup(placeholder or "<div></div>", mount)


def script(module: str, function: str, form: Mapping[str, Component]) -> dict[str, Any]:
    """A listener's arguments for passing the form to a script, by name, with null for what is empty."""
    values = f"Object.fromEntries({json.dumps(list(form))}.map((name, i) => [name, values[i] || null]))"
    library = f"library: (await {_module('library')}).usesLibrary()"
    js = f"async (...values) => (await {_module(module)}).{function}({{...{values}, {library}}})"
    return {"fn": None, "inputs": list(form.values()), "js": js}


def empty_state(title: str, text: str) -> str:
    return f"<div class='fc-empty'>{phrase('h2', title)}{phrase('p', text)}</div>"
