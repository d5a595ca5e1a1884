"""The dice finder, a small U-net, and the face reader, a plain classifier."""

import torch
from torch import Tensor, nn

from training.networks import UNet, convolution
from vision.dice.layers import CROP, Face, Fit, Mark


class DiceFinder(UNet):
    def __init__(self) -> None:
        super().__init__([(16, 0), (24, 1), (48, 2)], 1, len(Mark))
        self.merge[0] = convolution(24, 24, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[Mark.PIECE], -4)


class FaceReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 32, 4, stride=2),
            convolution(32, 32),
            convolution(32, 64, stride=2),
            convolution(64, 64),
            convolution(64, 96, stride=2),
            convolution(96, 96),
            nn.Conv2d(96, 48, 1, bias=False),
            nn.BatchNorm2d(48),
            nn.ReLU(inplace=True),
            nn.Conv2d(48, 160, CROP // 8, bias=False),
            nn.BatchNorm2d(160),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Conv2d(160, len(Face) + len(Fit), 1)

    def forward(self, crops: Tensor) -> Tensor:
        features = self.body(crops)
        return torch.cat([self.head(features), features], 1)
