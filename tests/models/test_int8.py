import pytest
import torch
from torch import nn

from factcheck.errors import ModelError
from factcheck.runtime import device
from factcheck.runtime.int8 import BLOCK, Int8Linear, convert


@pytest.fixture
def linear():
    torch.manual_seed(0)
    return nn.Linear(768, 64).requires_grad_(False)


def test_a_huge_channel_does_not_drown_the_others(linear):
    states = torch.randn(2, 9, 768)
    states[..., 5], linear.weight[:, 5] = 40.0, 0.0  # plain rounding to 8 bits is then 9% out
    expected = linear(states)
    assert (Int8Linear(linear)(states) - expected).norm() < 0.025 * expected.norm()


def test_the_largest_inputs_and_weights_do_not_overflow(linear):
    states = torch.zeros(40, 768)
    states[:, ::BLOCK] = 1.0  # turned, every channel is as large as it can be
    linear.weight[:] = states[0]
    assert torch.allclose(Int8Linear(linear)(states), linear(states), rtol=0.01)


def test_a_token_is_not_moved_by_its_batch(linear):
    states = torch.randn(3, 768) * torch.tensor([[1.0], [1000.0], [0.0]])
    together = Int8Linear(linear)(states)
    assert torch.allclose(together[:1], Int8Linear(linear)(states[:1]), atol=1e-3)
    assert torch.allclose(together[2], linear.bias)


def test_only_maps_of_a_fitting_width_are_converted():
    layer = nn.ModuleList([nn.Linear(64, 8, bias=False), nn.Linear(312, 8)])
    convert(layer.requires_grad_(False))
    assert [type(part) for part in layer] == [Int8Linear, nn.Linear]


@pytest.mark.parametrize(
    ("where", "chosen", "message"), [("cpu", "int4", "'int4'. Use float32"), ("cuda", "int8", "needs a CPU")]
)
def test_a_precision_that_cannot_run_is_named(monkeypatch, where, chosen, message):
    monkeypatch.setenv("FACTCHECK_PRECISION", chosen)
    monkeypatch.setattr(device, "device", lambda: torch.device(where))
    with pytest.raises(ModelError, match=message):
        device.number_format()
