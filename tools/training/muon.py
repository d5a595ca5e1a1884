"""Muon (Jordan and others, 2024) for convolutions: momentum, made orthogonal before each step.

On two cores the number of steps is the limit, and it needs far fewer than Adam.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

_MOMENTUM = 0.92
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (torch.linalg.matrix_norm(matrix) + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix


class Muon:
    """For kernels that batch normalisation follows. Their size is held, so `rate` is relative."""

    def __init__(self, kernels: Iterable[nn.Parameter], precision: torch.dtype) -> None:
        self._precision = precision
        self._velocities = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for kernel, velocity in self._velocities.items():
                assert kernel.grad is not None
                velocity.mul_(_MOMENTUM).add_(kernel.grad)
                ahead = (kernel.grad + _MOMENTUM * velocity).flatten(1)
                kernel.mul_(len(kernel) ** 0.5 / torch.linalg.vector_norm(kernel))
                kernel.sub_(_orthogonal(ahead.to(self._precision)).view(kernel.shape), alpha=rate)
