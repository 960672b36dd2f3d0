"""The worker's side of ZeroGPU's contract, with a stand-in for `spaces` that pickles as the platform does."""

import pickle
import sys
from types import SimpleNamespace

import gradio as gr
import pytest
import torch
from driving import CLOSED, DEBATE, REPORT

from factcheck import FactChecker, FactCheckError, InputError
from factcheck.runtime import device
from factcheck.ui import steps, worker


@pytest.fixture
def platform():
    return SimpleNamespace(runs=0, allowed=100)


@pytest.fixture
def zero_gpu(checker, platform, monkeypatch):
    def gpu(duration):
        def decorate(task):
            def run(*args):
                if platform.runs == platform.allowed:
                    raise gr.Error("You have exceeded your ZeroGPU runs limit.")
                platform.runs += 1
                for item in task(*pickle.loads(pickle.dumps(args))):
                    yield pickle.loads(pickle.dumps(item))

            return run

        return decorate

    monkeypatch.setitem(sys.modules, "spaces", SimpleNamespace(GPU=gpu))
    monkeypatch.setattr(worker, "ZERO_GPU", True)
    monkeypatch.setattr(worker, "GPU_SECONDS", 3600)  # a CPU stands in for it
    return worker.Worker(checker)


def places(checker, done, count):
    for number in range(len(done), count):
        yield number, device.device().type


def fails(checker, text):
    raise KeyError(text)


def test_a_click_is_one_run(zero_gpu, checker, platform):
    result = zero_gpu.run(FactChecker.verify, "The mill closed in 1950.", [CLOSED], reader="quick", stance=True)
    assert (result.verdict, platform.runs) == ("refuted", 1)
    job = checker.start_scan(DEBATE, [REPORT], reader="quick")
    assert {step.stage for step in steps.stream(zero_gpu, job)} >= {"scored", "verified"}
    assert (job.finished, platform.runs) == (True, 2)


def test_a_long_job_goes_on_in_another_run_and_then_on_the_cpu(zero_gpu, platform, monkeypatch):
    monkeypatch.setattr(device, "_best_device", lambda: torch.device("cuda"))
    monkeypatch.setattr(worker, "GPU_SECONDS", 0)  # so that a run's time is up after each item
    platform.allowed = 2
    assert list(zero_gpu.stream(places, 4)) == [(0, "cuda"), (1, "cuda"), (2, "cpu"), (3, "cpu")]
    assert device.device().type == "cuda"


def test_a_spent_quota_still_gives_a_verdict(zero_gpu, platform):
    platform.allowed = 0
    assert zero_gpu.run(FactChecker.verify, "The mill closed in 1950.", [CLOSED], reader="quick").verdict == "refuted"


def test_an_input_error_keeps_its_message_and_no_other_is_shown_or_logged(zero_gpu, caplog):
    with pytest.raises(InputError, match="no words"):
        zero_gpu.run(FactChecker.verify, "?")
    with pytest.raises(FactCheckError, match=r"failed on this input \(KeyError\)"):
        zero_gpu.run(fails, "Quillmere")
    assert "KeyError" in caplog.text
    assert "Quillmere" not in caplog.text
