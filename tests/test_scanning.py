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
