"""Linear maps in 8-bit integers, which x86 CPUs multiply faster than float32: four times with VNNI, twice without.

A few huge channels would use up a token's 8 bits, and drown the other channels. So inputs and weights are first
turned by the same Hadamard matrix, which spreads those channels out and leaves the product as it was (QuaRot, Ashkboos
and others, 2024). Each token has its own scale, so no calibration data is needed and a batch's rows stay independent.
"""

from functools import reduce

import torch
from torch import Tensor, nn

BLOCK = 64  # channels turned together; more is slower and hardly closer
_HADAMARD = reduce(torch.kron, [torch.tensor([[1.0, 1.0], [1.0, -1.0]])] * (BLOCK.bit_length() - 1)) / BLOCK**0.5


def _turn(rows: Tensor) -> Tensor:
    return (rows.reshape(-1, BLOCK) @ _HADAMARD).view(rows.shape)


def _scale(rows: Tensor) -> Tensor:
    """What each row is divided by to fit 8 bits: [rows, 1]."""
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min_(1e-12) / 127


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.vnni = torch.cpu._is_vnni_supported()
        turned = _turn(linear.weight)
        scale = _scale(turned)
        if not self.vnni:  # AVX2 adds each two neighbours' products in 16 bits, so their sum must fit 8 bits too
            scale = torch.maximum(scale, _scale(turned[:, ::2] + turned[:, 1::2]))
        weight, self.scale = turned.div_(scale).round_().to(torch.int8), scale[:, 0]
        self.weight = weight.T if self.vnni else torch.ops.onednn.qlinear_prepack(weight, None)
        self.bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias.data
        self.no_offset = torch.zeros(linear.out_features, dtype=torch.long)

    def forward(self, states: Tensor) -> Tensor:
        rows = _turn(states.flatten(0, -2))
        scale = _scale(rows)
        rows.mul_(1 / scale).round_()
        if self.vnni:
            product = torch._int_mm(rows.to(torch.int8), self.weight).float().mul_(self.scale)
        else:
            unsigned = rows.add_(128).to(torch.uint8)
            product = torch.ops.onednn.qlinear_pointwise(
                unsigned, 1.0, 128, self.weight, self.scale, self.no_offset, None, 1.0, 0, torch.float32, "none", [], ""
            )
        return torch.addcmul(self.bias, product, scale, out=product).unflatten(0, states.shape[:-1])


def convert(layer: nn.Module) -> None:
    """Swap in 8-bit maps throughout a layer. It can then serve, but not train."""
    for name, module in list(layer.named_modules()):
        if isinstance(module, nn.Linear) and module.in_features % BLOCK == 0:
            layer.set_submodule(name, Int8Linear(module))
