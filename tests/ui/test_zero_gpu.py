"""The worker's side of ZeroGPU's contract, with a stand-in for `spaces` that pickles as the platform does."""

import pickle
import sys
from types import SimpleNamespace

import pytest
from driving import CLOSED, DEBATE, REPORT

from factcheck import FactChecker, InputError
from factcheck.batch.rows import Row
from factcheck.ui import steps, worker


@pytest.fixture
def entries():
    return []


@pytest.fixture
def zero_gpu(checker, entries, monkeypatch):
    def gpu(duration):
        def decorate(task):
            def entry(*args, **kwargs):
                entries.append(duration)
                args, kwargs = pickle.loads(pickle.dumps((args, kwargs)))
                try:
                    return pickle.loads(pickle.dumps(task(*args, **kwargs)))
                except Exception as error:
                    raise RuntimeError(type(error).__name__) from None  # all that the platform passes on

            return entry

        return decorate

    monkeypatch.setitem(sys.modules, "spaces", SimpleNamespace(GPU=gpu))
    monkeypatch.setattr(worker, "ZERO_GPU", True)
    return worker.Worker(checker)


def test_a_request_or_a_chunk_is_one_short_entry(zero_gpu, checker, entries):
    assert zero_gpu.run(FactChecker.verify, "The mill closed in 1950.", [CLOSED]).verdict == "refuted"
    document = checker.read_for_scan(DEBATE)
    (scored,) = steps.score(zero_gpu, document, 0, None)
    verified = list(steps.verify(zero_gpu, document, list(enumerate(scored))[3:6], [REPORT]))
    assert [(index, bool(sentence.verdict)) for index, sentence in verified] == [(3, True), (4, True), (5, True)]
    assert [row["id"] for row in steps.check(zero_gpu, [Row(id=n, claim="Taxes rose.") for n in (1, 2)])] == [1, 2]
    assert entries == [worker.GPU_SECONDS] * 4


def test_an_input_error_keeps_its_message(zero_gpu):
    with pytest.raises(InputError, match="no words"):
        zero_gpu.run(FactChecker.verify, "?")
