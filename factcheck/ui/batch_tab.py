"""A table of claims."""

import gradio as gr

from factcheck.ui.forms import choices, empty_state, script, slot

INTRODUCTION = empty_state(
    "A verdict for every row",
    "Choose a CSV, TSV, xlsx or JSON Lines file with a <code>claim</code> column. It may also have "
    "<code>source</code>, <code>id</code>, <code>language</code> and <code>genre</code>.",
)


def build() -> None:
    slot("batch", "mountTable")
    with gr.Accordion("Method", open=False):
        options = choices("retriever", "reader", "k", "ensemble")
    with gr.Row(elem_classes="fc-go"):
        check = gr.Button("Check every row", variant="primary", scale=0, min_width=220)
    slot("batch", "mountResult", INTRODUCTION)

    check.click(**script("batch", "check", options))
