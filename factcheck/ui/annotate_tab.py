"""The annotator's workbench. Answers live in the browser, so all of it is in assets/js/annotate."""

from factcheck.ui.forms import slot


def build() -> None:
    slot("annotate/tab", "mount")
