"""Turns exported weights back into a network that can be trained further."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from training.fit import Pool, Recipe
from training.pictures.chance import Chance

_BATCHES_MEASURED = 12


def restore(network: nn.Module, weights: Path, pictures: Tensor) -> nn.Module:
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


def warm_started(weights: Path, recipe: Recipe[Pool], pool: Pool, rate: float) -> Recipe[Pool]:
    def restored() -> nn.Module:
        batches = (recipe.batch(Chance(0, n), pool)[0] for n in range(_BATCHES_MEASURED))
        return restore(recipe.network(), weights, torch.from_numpy(np.concatenate([*batches])))

    return replace(recipe, network=restored, rate=rate)
