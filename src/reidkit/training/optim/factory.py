"""Optimizers and their parameter groups."""

from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer

from reidkit.methods.base import AnyMethod
from reidkit.nn.backbone import Backbone
from reidkit.nn.losses import Neck
from reidkit.recipes.schema import TrainOptions
from reidkit.training.optim.muon import Muon

type ParametersByLr = dict[float, list[nn.Parameter]]


def _build_groups(parameters_by_lr: ParametersByLr) -> list[dict[str, Any]]:
    return [
        {"params": group, "peak_lr": lr, "lr": torch.tensor(lr, device=group[0].device)}
        for lr, group in parameters_by_lr.items()
    ]


def build_optimizers(method: AnyMethod, options: TrainOptions) -> list[Optimizer]:
    """Return one optimizer, or AdamW and then Muon.

    Each group has its `peak_lr`, and an `lr` tensor on the device for the step to update in place.
    Saved optimizer state is positional, so the order of groups and parameters is a stored format.
    """
    backbone: Backbone = method.network.backbone
    blocks = list(backbone.iter_block_parameters())
    distance_from_output = {p: index for index, block in enumerate(blocks[::-1]) for p in block}
    neck_parameters = {p for m in method.modules() if isinstance(m, Neck) for p in m.parameters()}
    elementwise: ParametersByLr = {}
    matrices: ParametersByLr = {}
    for name, parameter in method.named_parameters():
        if not parameter.requires_grad:
            continue
        lr = (options.neck_lr or options.lr) if parameter in neck_parameters else options.lr
        lr *= options.bias_lr_factor if name.endswith("bias") else 1
        lr *= options.layer_decay ** distance_from_output.get(parameter, 0)
        uses_muon = options.optimizer == "muon" and ".blocks." in name and parameter.ndim == 2
        (matrices if uses_muon else elementwise).setdefault(lr, []).append(parameter)

    groups, decay = _build_groups(elementwise), options.weight_decay
    if options.optimizer == "sgd":
        return [torch.optim.SGD(groups, momentum=options.momentum, weight_decay=decay, fused=True)]
    adam_class = torch.optim.Adam if options.optimizer == "adam" else torch.optim.AdamW
    is_cuda = next(method.parameters()).is_cuda
    adam = adam_class(groups, weight_decay=decay, fused=True, capturable=is_cuda)
    if not matrices:
        return [adam]
    precision = method.task.precision
    return [adam, Muon(_build_groups(matrices), decay, options.momentum, precision, options.boost)]
