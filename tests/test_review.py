import pytest

from factcheck import InputError, Source

SOURCE = "Ida Marsh runs Harlow Mill. Ida Marsh joined in 2015. Tom Bell joined in 2009. The mill has a café."
DRAFT = "Hello!\r\nIda Marsh runs Harlow Mill. She joined in 2009.\r\n\r\nThe mill has a café."


@pytest.fixture(scope="module")
def review(checker):
    return checker.review(DRAFT, SOURCE, reader="quick")


def test_a_pronoun_takes_no_support_from_another_person(review):
    (problem,) = review.problems
    assert (problem.line, problem.read_as, problem.status) == (2, "Ida Marsh joined in 2009.", "contradicted")
    assert [problem.text[span.start : span.end] for span in problem.spans] == [span.text for span in problem.spans]
    assert problem.spans  # "She" and "2009" are each a right answer here
    assert review.to_dict()["counts"] == {"supported": 2, "contradicted": 1, "unbacked": 0, "unchecked": 1}
    assert "".join(sentence.gap + sentence.text for sentence in review.sentences) == DRAFT


def test_the_wrong_year_is_marked_in_the_sentence_as_it_was_written(checker):
    source = "Ida Marsh runs Harlow Mill. Ida Marsh joined in 2015."
    (problem,) = checker.review("Ida Marsh runs Harlow Mill. She joined in 2009.", source, reader="quick").problems
    assert [problem.text[span.start : span.end] for span in problem.spans] == ["2009"]


def test_after_an_edit_only_what_changed_and_what_leans_on_it_is_read(checker, review):
    def read_again(draft, source):
        job = checker.start_review(draft, source, reader="quick", earlier=review.sentences)
        return [s.text for step in job.steps(checker) if step.stage == "verified" for s in step.sentences.values()]

    assert read_again(f"Good morning.\n{DRAFT}", SOURCE) == []
    assert read_again(DRAFT.replace("Ida Marsh", "Ana Ruiz"), SOURCE) == [
        "Ana Ruiz runs Harlow Mill.",
        "She joined in 2009.",
    ]
    assert len(read_again(DRAFT, f"{SOURCE} It is shut.")) == 3


def test_the_draft_is_never_its_own_evidence(checker):
    twice = checker.review("The owner bred racehorses. The owner bred racehorses.", SOURCE, reader="quick")
    assert twice.counts["unbacked"] == 2
    draft = Source(DRAFT, "draft.md")
    with pytest.raises(InputError, match="needs a source"):
        checker.review(draft, [draft])
