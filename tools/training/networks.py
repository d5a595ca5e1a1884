"""Both networks: small U-nets of plain convolutions, which `cv2.dnn` runs fastest."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from vision.layers import SHADE_SIZE, Finder, Reader


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class UNet(nn.Module):
    def __init__(self, down: Sequence[tuple[int, int]], rises: int, maps: int) -> None:
        """`down` is channels and further convolutions for each halving; `rises` undo the last."""
        super().__init__()
        self.down, self.narrow, self.merge = nn.ModuleList(), nn.ModuleList(), nn.ModuleList()
        width = 3
        for channels, repeats in down:
            first = convolution(width, channels, 4 if width == 3 else 3, stride=2)
            self.down.append(
                nn.Sequential(first, *(convolution(channels, channels) for _ in range(repeats)))
            )
            width = channels
        for channels, _ in down[-2 : -2 - rises : -1]:
            self.narrow.append(convolution(width, channels, 1))
            self.merge.append(convolution(channels, channels))
            width = channels
        self.head = nn.Conv2d(width, maps, 1)

    def forward(self, features: Tensor) -> Tensor:
        skips = []
        for stage in self.down:
            features = stage(features)
            skips.append(features)
        for narrow, merge, skip in zip(self.narrow, self.merge, skips[-2::-1], strict=False):
            features = merge(nn.functional.interpolate(narrow(features), scale_factor=2) + skip)
        maps: Tensor = self.head(features)
        return maps


def reader() -> UNet:
    return UNet([(16, 0), (32, 2), (64, 2), (80, 2)], 2, Reader.SHADE + SHADE_SIZE)


def finder() -> UNet:
    return UNet([(16, 0), (24, 1), (48, 1), (64, 2), (96, 3)], 2, len(Finder))


def export(network: nn.Module, path: Path, side: int = 192) -> None:
    """One file of opset 13, which every supported OpenCV can load."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["picture"],
        output_names=["maps"],
        opset_version=13,
        dynamo=False,
    )
