"""A table of claims."""

import gradio as gr

from factcheck.ui.forms import choices, empty_state, script, slot, t

INTRODUCTION = empty_state(
    "A verdict for every row",
    "Choose a CSV, TSV, xlsx or JSON Lines file with a “claim” column and one or more “source” columns. "
    "Your other columns are kept in the results.",
)


def build() -> None:
    slot("batch", "mountTable")
    with gr.Accordion(t("Method"), open=False):
        options = choices("retriever", "reader", "k", "ensemble")
    with gr.Row(elem_classes="fc-go"):
        check = gr.Button(t("Check every row"), variant="primary", scale=0, min_width=220)
    slot("batch", "mountResult", INTRODUCTION)

    check.click(**script("batch", "check", options))
