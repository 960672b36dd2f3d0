"""The stream of steps behind every scan, and the options that every interface shares."""

import pickle

import pytest

from factcheck import InputError, Source
from factcheck.options import Options

SPEECH = "Good evening. The mill closed in 1950 and 400 people lost their jobs. Taxes rose 40% in 2020. Thank you."
SOURCE = "The mill closed in 1962. Taxes rose 40% in 2020."


def test_a_scan_goes_on_after_any_step(checker):
    whole = checker.start_scan(SPEECH, SOURCE, reader="quick")
    steps = [(step.stage, step.done, step.total) for step in whole.steps(checker)]
    assert steps == [("scored", 4, 4), ("ranked", 4, 4), ("verified", 1, 2), ("verified", 2, 2)]
    known = ()
    for stage, _, _ in steps:
        job = pickle.loads(pickle.dumps(checker.start_scan(SPEECH, SOURCE, reader="quick", earlier=known)))
        assert next(job.steps(checker)).stage == stage
        known = job.result().sentences
    assert job.finished
    assert job.result() == whole.result()
    with pytest.raises(InputError, match="another text"):
        checker.start_scan("Rents fell.", earlier=known)


def test_options_are_read_as_users_write_them():
    assert Options.parse(reader=None, k=None, language="") == Options()
    assert Options.parse(reader="Quick", k=3.0) == Options(reader="quick", k=3)


@pytest.mark.parametrize(
    "call",
    [
        lambda checker: checker.verify("The mill closed.", [Source(None)]),
        lambda checker: checker.verify("The mill closed.", retreiver="sbert"),
        lambda checker: checker.verify("The mill closed.", k=0),
        lambda checker: checker.scan(Source(None)),
        lambda checker: checker.scan(SPEECH, threshold=7),
        lambda checker: checker.start_scan(SPEECH, only=[4]),
        lambda checker: checker.preload("fr"),
        lambda checker: checker.preload(None),
    ],
)
def test_a_slip_is_an_input_error(checker, call):
    with pytest.raises(InputError):
        call(checker)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("A: Crime rose by 40% last year.", "B: As I said, last year crime rose by 40 percent.", True),
        ("A: Unemployment has fallen to 5 percent.", "B: Unemployment has dropped to 5 percent.", True),
        ("A: In all, 400 people lost their jobs.", "B: In all, 400 people lost their jobs.", True),
        ("A: We built 1,200 homes.", "A: And we built 1200 homes.", True),
        ("A: We built 1,200 homes.", "B: We built 1,200 homes.", False),
        ("A: Crime rose by 40% last year.", "B: Crime rose by 14% last year.", False),
        ("A: Crime rose by 40% last year.", "B: Crime fell by 40% last year.", False),
        ("A: Crime has risen by 40%.", "B: Crime hasn't risen by 40%.", False),
        ("A: Crime went from 9% to 5%.", "B: Crime went from 5% to 9%.", False),
        ("A: Look at schools. He cut them by 20%.", "A: Look at clinics. He cut them by 20%.", False),
    ],
)
def test_repeats_share_a_rank(checker, one, other, same):
    text = f"{one}\nC: Thank you. Go on.\n{other}".replace("A:", "RUIZ:").replace("B:", "LEE:").replace("C:", "HOST:")
    sentences = checker.scan(text, genre="debate").sentences
    first = next(s for s in sentences if one.endswith(s.text))
    assert (first.rank == sentences[-1].rank) == same


def test_repeats_are_verified_once_and_marked_in_their_own_words(checker):
    job = checker.start_scan("Taxes rose 90% in 2020. As I said, taxes rose 90% in 2020.", SOURCE, reader="quick")
    assert [step.total for step in job.steps(checker) if step.stage == "verified"] == [1]
    (said,) = job.result().ranked()
    for sentence in said:
        assert sentence.verdict == "refuted"
        assert "90%" in "".join(sentence.text[span.start : span.end] for span in sentence.spans)
