"""`python -m training.refine` trains the shipped reader further, on new pictures."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from training.fit import COURSES, fit
from training.networks import UNet, export, reader
from training.pictures.chance import Chance
from training.pool import Shard, load_pool, write_shard

SEED = 3
SHARDS = 14
STEPS = 6500
_RATE = 0.005
_BATCHES_MEASURED = 12
_SHIPPED = Path(__file__).parents[1] / "vision" / "weights" / "reader.onnx"


def restore(network: UNet, weights: Path, pictures: Tensor) -> UNet:
    """Loads exported weights. Export folds batch normalisation away, so it is measured again."""
    graph = onnx.load(weights).graph
    values = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    layers = ([values[name] for name in n.input[1:]] for n in graph.node if n.op_type == "Conv")
    folded: list[Tensor] = []

    def load(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(module, nn.Conv2d):
            kernel, bias = next(layers)
            if module.bias is None:
                folded[:] = kernel.flatten(1).norm(dim=1) + 1e-12, bias
                kernel = kernel / folded[0][:, None, None, None]
            else:
                module.bias.copy_(bias)
            module.weight.copy_(kernel)
        elif isinstance(module, nn.BatchNorm2d):
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
            module.running_mean, module.running_var = mean, variance
            module.weight.copy_(folded[0] * (variance + module.eps).sqrt())
            module.bias.copy_(folded[0] * mean + folded[1])

    hooks = [module.register_forward_pre_hook(load) for module in network.modules()]
    with torch.no_grad():
        network.eval()(pictures)
    for hook in hooks:
        hook.remove()
    return network.train()


def _restored_reader(weights: Path, pool: Shard) -> UNet:
    batches = (COURSES["reader"].batch(Chance(SEED, 0, n), pool) for n in range(_BATCHES_MEASURED))
    return restore(reader(), weights, torch.from_numpy(np.concatenate([b[0] for b in batches])))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.refine", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("runs/refine"))
    parser.add_argument("--start", type=Path, default=_SHIPPED, help="the weights to start from")
    parser.add_argument("--output", type=Path, default=_SHIPPED)
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a CPU that has it")
    args = parser.parse_args()
    for number in range(SHARDS):
        write_shard(args.work / "pool", SEED, number)
    pool = load_pool(args.work / "pool")
    course = replace(
        COURSES["reader"],
        network=lambda: _restored_reader(args.start, pool),
        rate=_RATE,
        bfloat16=args.bfloat16,
    )
    export(fit(course, pool, args.work / "reader.pt", SEED, STEPS), args.output)


if __name__ == "__main__":
    main()
