"""The training loop, with checkpoints."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import cv2
import torch
from torch import Tensor, nn

from training.muon import Muon
from training.pictures.chance import Array, Chance

_CHECKPOINT_EVERY = 250
_WARM_UP = 60

Pool = TypeVar("Pool")


@dataclass(frozen=True)
class Recipe(Generic[Pool]):
    network: Callable[[], nn.Module]
    batch: Callable[[Chance, Pool], list[Array]]
    losses: Callable[..., dict[str, Tensor]]
    rate: float = 0.018
    bfloat16: bool = False


def fit(recipe: Recipe[Pool], pool: Pool, checkpoint: Path, seed: int, steps: int) -> nn.Module:
    """Goes on from `checkpoint` if it exists."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    network, done = recipe.network(), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        done = saved["step"]
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    hidden = {
        p: p.ndim == 4 and not name.startswith("head") for name, p in network.named_parameters()
    }
    precision = torch.bfloat16 if recipe.bfloat16 else torch.float32
    muon = Muon((parameter for parameter, kernel in hidden.items() if kernel), precision)
    adam = torch.optim.Adam([p for p, kernel in hidden.items() if not kernel], betas=(0.9, 0.98))
    totals: Counter[str] = Counter()
    for step in range(done + 1, steps + 1):
        share = min((step - done) / _WARM_UP, 1.01 - step / steps)
        pictures, *labels = map(torch.from_numpy, recipe.batch(Chance(seed, step), pool))
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe.bfloat16):
            maps = network(pictures.contiguous(memory_format=torch.channels_last))
        losses = recipe.losses(maps.float(), *labels)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        adam.param_groups[0]["lr"] = recipe.rate * share / 3
        adam.step()
        muon.step(recipe.rate * share)
        totals.update({name: loss.item() / _CHECKPOINT_EVERY for name, loss in losses.items()})
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            torch.save(
                {"weights": network.state_dict(), "step": step}, checkpoint.with_suffix(".part")
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
            figures = ", ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(
                f"{checkpoint.stem} {step}/{steps} {time.process_time():.0f} s: {figures}",
                flush=True,
            )
            totals.clear()
    return network
