"""Sharing the models: turns, callers who leave, memory that runs out, and loading."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event

import pytest
import torch
from transformers import BertConfig, BertModel

from factcheck import ModelError
from factcheck.paths import CHECKPOINTS
from factcheck.runtime import batches, hub, turns
from factcheck.runtime.batches import in_batches
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.worthiness.ensemble import Scorer

PATIENCE = 60  # seconds; a bound on a hang


def until_in_line(count):
    for _ in range(PATIENCE * 100):
        if len(turns._line._threads) == count:
            return
        time.sleep(0.01)
    raise AssertionError("Nobody joined the line.")


def test_those_who_wait_go_in_order_before_the_next_batch():
    order, others = [], []

    def long(batch):
        if not order:
            for name in "bc":
                others.append(pool.submit(in_batches, [name], len, lambda batch: [order.extend(batch)]))
                until_in_line(len(others) + 1)
        return [order.extend(batch)]

    with ThreadPoolExecutor(2) as pool:
        in_batches("aa", len, long)
    assert "".join(order) == "abca"


def test_a_long_pass_gives_way_between_its_layers(monkeypatch):
    monkeypatch.setattr(turns, "SLICE_SECONDS", -1)
    order = []
    with ThreadPoolExecutor(1) as pool, turns.turn():
        pool.submit(in_batches, ["short"], len, lambda batch: [order.extend(batch)])
        until_in_line(2)
        order.append("layer")
        turns.take_turn()
        order.append("layer")
    assert order == ["layer", "short", "layer"]


def test_work_ends_at_the_batch_after_its_caller_leaves():
    done = []

    class Impatient(turns.Caller):
        def is_present(self):
            return len(done) < 2

    context = copy_context()
    context.run(turns.caller.set, Impatient())
    with pytest.raises(turns.Left):
        context.run(in_batches, "abcde", len, lambda batch: [done.extend(batch)])
    assert done == ["a", "b"]
    assert in_batches("ab", len, list) == ["a", "b"]  # the turn was given back


@pytest.mark.parametrize("error", [torch.OutOfMemoryError("CUDA"), RuntimeError("MPS backend out of memory")])
def test_a_gpu_batch_is_bounded_by_tokens_and_halves_when_memory_runs_out(monkeypatch, error):
    monkeypatch.setattr(batches, "device", lambda: torch.device("cuda"))
    sizes, room = [], 5

    def run(batch):
        sizes.append(len(batch))
        if len(batch) > room:
            raise error
        return batch

    assert in_batches(range(30), lambda _: 800, run) == list(range(30))
    assert sizes == [20, 10, *[5] * 6]
    room = 0
    with pytest.raises(ModelError, match="too little free memory"):
        in_batches(range(30), lambda _: 800, run)


def test_a_download_holds_up_only_those_who_need_it(monkeypatch):
    begun, may_end, loads = Event(), Event(), []
    monkeypatch.setattr(hub, "_download", lambda name: (begun.set(), may_end.wait(PATIENCE)))

    def from_pretrained(name, local_files_only=False):
        if local_files_only and name == "far/model":
            raise OSError
        loads.append(name)
        return name

    model = hub.once(lambda name: hub.fetch(from_pretrained, name))
    with ThreadPoolExecutor(2) as pool:
        waiting = [pool.submit(model, "far/model") for _ in range(2)]
        assert begun.wait(PATIENCE)
        assert model("near/model") == "near/model"
        may_end.set()
    assert [each.result() for each in waiting] == ["far/model"] * 2
    assert loads == ["near/model", "far/model"]


def test_no_pass_runs_while_a_model_changes_the_default_type(tmp_path):
    config = BertConfig(vocab_size=8, hidden_size=4, num_hidden_layers=1, num_attention_heads=1, intermediate_size=4)
    BertModel(config).save_pretrained(tmp_path)
    with ThreadPoolExecutor(1) as pool, turns.turn():
        model = pool.submit(hub.fetch, BertModel.from_pretrained, str(tmp_path), dtype=torch.bfloat16)
        until_in_line(2)
        assert torch.get_default_dtype() == torch.float32
    assert model.result().dtype == torch.bfloat16


@pytest.mark.parametrize("file", ["terms.json", "lexicon.dic"])
def test_a_checkpoint_that_was_cut_short_names_the_file(tmp_path, file):
    folder = shutil.copytree(CHECKPOINTS / "features-en", tmp_path / "cut")
    (folder / file).write_bytes((folder / file).read_bytes()[:200])
    with pytest.raises(ModelError, match=f"{file} is damaged"):
        Scorer.load(Checkpoint(folder))
