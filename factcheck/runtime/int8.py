"""Linear maps in 8-bit integers, which a CPU with VNNI multiplies four times as fast as float32.

A few huge channels would use up a token's 8 bits, and drown the other channels. So inputs and weights are first
turned by the same Hadamard matrix, which spreads those channels out and leaves the product as it was (QuaRot, Ashkboos
and others, 2024). Each token has its own scale, so no calibration data is needed and a batch's rows stay independent.
"""

from functools import reduce

import torch
from torch import Tensor, nn

BLOCK = 32  # channels turned together; more is slower and hardly closer
_HADAMARD = reduce(torch.kron, [torch.tensor([[1.0, 1.0], [1.0, -1.0]])] * (BLOCK.bit_length() - 1)) / BLOCK**0.5


def _quantize(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The turned rows as integers, and each one's scale: [rows, width] and [rows, 1]."""
    turned = (rows.reshape(-1, BLOCK) @ _HADAMARD).view(rows.shape)
    largest = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True))
    scale = largest.clamp_min_(1e-12) / 127
    return turned.mul_(1 / scale).round_().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = _quantize(linear.weight)
        self.weight, self.scale = weight.T, scale[:, 0]
        self.bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias.data

    def forward(self, states: Tensor) -> Tensor:
        rows, scale = _quantize(states.flatten(0, -2))
        product = torch._int_mm(rows, self.weight).float().mul_(scale)
        return torch.addcmul(self.bias, product, self.scale, out=product).unflatten(0, states.shape[:-1])


def convert(model: nn.Module) -> None:
    """Swap in 8-bit maps throughout the encoder's layers. The model can then serve, but not train."""
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear) and name.startswith("encoder.layer.") and module.in_features % BLOCK == 0:
            model.set_submodule(name, Int8Linear(module))
