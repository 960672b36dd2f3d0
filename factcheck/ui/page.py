"""The page: its header, tabs and theme."""

import gradio as gr

from factcheck.options import Language
from factcheck.paths import ASSETS
from factcheck.ui import annotate_tab, batch_tab, review_tab, scan_tab, verify_tab
from factcheck.ui.forms import markup, phrase, t
from factcheck.ui.settings import translations

TAGLINE = "Find what is worth checking, and check it against your sources."
CAUTION = (
    "A verdict is a model's reading of your sources, and it can be wrong: read the sentences behind it. "
    "The server saves none of your text. Only the Wikipedia button sends a claim's key terms elsewhere."
)

I18N = gr.I18n(**{language.value: translations(language) for language in Language})

TABS = {"verify": verify_tab, "scan": scan_tab, "review": review_tab, "batch": batch_tab, "annotate": annotate_tab}

# The colours are those of assets/css/base.css, which has their dark values too. System fonts work offline.
_COLOURS = {
    "body_background_fill": "page",
    "body_text_color": "ink",
    "body_text_color_subdued": "muted",
    "background_fill_primary": "card",
    "background_fill_secondary": "wash",
    "block_background_fill": "card",
    "block_info_text_color": "muted",
    "block_title_text_color": "ink",
    "border_color_primary": "line",
    "input_background_fill": "card",
    "input_border_color": "edge",
    "input_border_color_focus": "accent",
    "input_placeholder_color": "muted",
    "button_primary_background_fill": "accent",
    "button_primary_background_fill_hover": "ink",
    "button_primary_border_color": "accent",
    "button_primary_border_color_hover": "ink",
    "button_primary_text_color": "card",
    "button_primary_text_color_hover": "card",
    "button_secondary_background_fill": "card",
    "button_secondary_background_fill_hover": "wash",
    "button_secondary_border_color": "edge",
    "button_secondary_text_color": "ink",
}
THEME = gr.themes.Base(neutral_hue="slate", font=["system-ui", "sans-serif"], font_mono=["monospace"]).set(
    color_accent="var(--fc-accent)",
    block_radius="10px",
    input_radius="7px",
    block_title_text_weight="600",
    button_border_width="1px",
    input_border_width="1px",
    layout_gap="12px",
    **{name + mode: f"var(--fc-{colour})" for name, colour in _COLOURS.items() for mode in ("", "_dark")},
)


def styles() -> str:
    """With server-side rendering Gradio's resets come last, so ours need the heavier selectors."""
    sheets = sorted((ASSETS / "css").glob("*.css"))
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets).replace(".fc ", ".fc.fc ")


def build(library: str | None = None) -> None:
    markup(f"<header class='fc-header'><h1>fact<mark>check</mark></h1>{phrase('p', TAGLINE)}</header>")
    if library:
        label = f"{t('Also search the library')}: {library}"
        gr.Checkbox(True, label=label, container=False, interactive=True, elem_id="library")
    with gr.Tabs():
        for name, tab in TABS.items():
            with gr.Tab(t(name.capitalize()), elem_id=name):
                tab.build()
    markup(f"<div class='fc-footer'>{phrase('p', CAUTION)}</div>")
