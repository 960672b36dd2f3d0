from pathlib import Path

import pytest
import torch

from factcheck.runtime.device import device, precision
from train.agreement import same_verdicts

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA card")


def test_cuda_is_used_in_half_precision():
    assert (device().type, precision()) == ("cuda", torch.float16)


def test_cuda_gives_the_cpus_verdicts(tmp_path):
    assert set(same_verdicts(Path(__file__).parents[1] / "fixtures/cases.jsonl", tmp_path)) == {True}
