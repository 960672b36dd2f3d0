"""A whole document, debate or set of tweets."""

import gradio as gr

from factcheck.ui.forms import choices, empty_state, paste_box, script, slot, t

INTRODUCTION = empty_state(
    "The few sentences worth your time",
    "Every sentence is scored for how much it deserves a check. Add sources, and the best ones get verdicts too.",
)


def build() -> None:
    with gr.Row(elem_classes="fc-columns"):
        with gr.Column(scale=3, min_width=300):
            text = paste_box("Text to scan", "Paste a debate, a speech, an article or tweets", lines=5)
            slot("scan/tab", "mountText")
        with gr.Column(scale=2, min_width=300):
            source = paste_box("Source (optional)", "Paste what the claims should be checked against", lines=5)
            slot("scan/tab", "mountSources")
    with gr.Accordion(t("Language, genre and method"), open=False):
        options = choices("language", "genre", "ensemble") | choices("retriever", "reader", "k")
    with gr.Row(elem_classes="fc-go"):
        scan = gr.Button(t("Scan the text"), variant="primary", scale=0, min_width=220)
        examples = slot("scan/tab", "mountExamples")
    slot("scan/tab", "mountResult", INTRODUCTION)

    form = {"text": text, "source": source, **options}
    scan.click(**script("scan/tab", "scan", form))
    examples.select(**script("scan/tab", "fill", form), outputs=list(form.values()))
