"""One claim against its sources."""

import gradio as gr

from factcheck.ui.forms import choices, empty_state, paste_box, script, slot, t

INTRODUCTION = empty_state(
    "The verdict, and the sentences behind it",
    "Give a claim and a source, or try an example. You will see which sentences were read and how much each "
    "one counted. With no source, you will see whether the claim is worth checking.",
)


def build() -> None:
    with gr.Row(elem_classes="fc-columns"):
        with gr.Column(scale=1, min_width=300):
            claim = gr.Textbox(label=t("Claim"), placeholder=t("The statement to check"), lines=2, max_lines=6)
            source = paste_box("Source", "Paste an article, a report or a transcript", lines=10)
            slot("verify", "mountSources")
            check = gr.Button(t("Check the claim"), variant="primary")
            slot("verify", "mountCheckStatus")
            wikipedia = gr.Button(t("Find sources on Wikipedia"), size="md")
            slot("verify", "mountWikipediaStatus")
            with gr.Accordion(t("Method and context"), open=False):
                context = gr.Textbox(
                    label=t("Context"), info=t("Who said it, and what came before. It is never evidence."), max_lines=4
                )
                options = choices("retriever", "reader", "k", "language", "genre", "ensemble")
            examples = slot("verify", "mountExamples")
        with gr.Column(scale=2, min_width=300):
            result = slot("verify", "mountResult", INTRODUCTION)

    form = {"claim": claim, "source": source, "context": context, **options}
    gr.on([check.click, claim.submit], **script("verify", "check", form))
    wikipedia.click(**script("verify", "checkOnWikipedia", form))
    result.submit(**script("verify", "withForm", form))
    edits = [claim.change, source.change, context.change, *(option.change for option in options.values())]
    gr.on(edits, **script("verify", "noteEdit", form))
    examples.select(**script("verify", "fill", form), outputs=list(form.values()))
