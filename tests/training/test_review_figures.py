from factcheck.results import FailingWords, Verdict
from factcheck.reviews import Review, ReviewedSentence
from train.review.ragtruth import Answer, figures


def reviewed(wrong, *marks):
    """Sentences of ten characters, each supported or with its first `mark` characters marked."""
    blank = dict.fromkeys(["speaker", "location", "worthiness", "models", "line", "gap", "skipped", "read_as"])
    sentences = [
        ReviewedSentence(
            **blank,
            language="en",
            fingerprint="",
            text="x" * 10,
            start=10 * n,
            end=10 * n + 10,
            verdict=Verdict.REFUTED if mark else Verdict.SUPPORTED,
            probabilities={"supported": 0.25 if mark else 0.9},
            spans=(FailingWords(start=0, end=mark, text="", verdict=Verdict.REFUTED, score=1),) * bool(mark),
        )
        for n, mark in enumerate(marks)
    ]
    return Answer("QA", "", "", frozenset(wrong)), Review(language="en", genre="document", sentences=tuple(sentences))


def test_marks_are_scored_by_answer_by_character_and_as_false_alarms():
    rows = [reviewed(range(10, 16), 0, 4), reviewed([], 2, 0), reviewed([], 0)]
    found = {name: figure["value"] for name, figure in figures(rows).items()}
    assert (found["f1_by_answer"], found["f1_by_character"], found["correct_sentences_marked"]) == (0.667, 0.667, 0.25)
    assert figures(rows, below=0.2)["correct_sentences_marked"]["value"] == 0
