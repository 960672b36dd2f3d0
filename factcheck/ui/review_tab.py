"""A draft or a chatbot's answer, against the sources behind it."""

import gradio as gr

from factcheck.ui.forms import choices, empty_state, paste_box, script, slot, t

INTRODUCTION = empty_state(
    "The words that your sources do not back",
    "Every sentence that states a fact is checked. After an edit, only what changed is checked again.",
)


def build() -> None:
    with gr.Row(elem_classes="fc-columns"):
        with gr.Column(min_width=300):
            text = paste_box("Draft", "Paste an article, a summary or a chatbot's answer", lines=9)
            slot("review/tab", "mountText")
        with gr.Column(min_width=300):
            source = paste_box("Source", "Paste what it was written from", lines=9)
            slot("review/tab", "mountSources")
    with gr.Accordion(t("Language and method"), open=False):
        options = choices("language", "retriever", "reader", "k")
    with gr.Row(elem_classes="fc-go"):
        review = gr.Button(t("Review the draft"), variant="primary", scale=0, min_width=220)
        examples = slot("review/tab", "mountExamples")
    slot("review/tab", "mountResult", INTRODUCTION)

    form = {"text": text, "source": source, **options}
    review.click(**script("review/tab", "review", form))
    examples.select(**script("review/tab", "fill", form), outputs=list(form.values()))
