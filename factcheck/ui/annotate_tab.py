"""The annotator's workbench. Answers live in the browser, so nearly all of it is in assets/js/annotate."""

import gradio as gr

from factcheck.ui.forms import script, slot


def build() -> None:
    slot("annotate/tab", "mount")
    gr.on(None, **script("annotate/handover", "showIfAsked", {}), api_visibility="private")  # with no trigger, on load
