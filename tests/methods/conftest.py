import pytest
import torch
from timm.layers import LayerScale

from reidkit.architecture import Architecture
from reidkit.methods import find_method
from reidkit.methods.base import Batch, Task


@pytest.fixture(autouse=True)
def _seed_torch():
    torch.manual_seed(0)


@pytest.fixture
def build_method():
    """A tiny method in which no weight is zero or one, so that omitting any changes the output."""

    def build_method(name, size=(96, 48), architecture_fields=None, **options):
        torch.manual_seed(0)
        architecture = Architecture(
            method=name,
            options=options,
            backbone="vit_tiny_patch16_224",
            depth=2,
            size=size,
            **architecture_fields or {},
        )
        network = find_method(name).Network(architecture)
        for block in network.backbone.blocks:
            block.ls1, block.ls2 = LayerScale(192, 1.0), LayerScale(192, 1.0)
        with torch.no_grad():
            for parameter in network.parameters():
                parameter += 0.05 * torch.randn_like(parameter)
        method = find_method(name)(network, Task(identities=5, image_count=8, pretrained=False))
        with torch.no_grad():
            for key, tensor in method.state_dict().items():
                if "classifier" in key or key in ("prototypes", "image_features"):
                    tensor.normal_(std=0.2)
        return method

    return build_method


@pytest.fixture
def batch():
    crops = torch.randint(
        256, (8, 96, 48, 3), dtype=torch.uint8, generator=torch.Generator().manual_seed(1)
    )
    return Batch(
        crops,
        torch.zeros(8, 0),
        torch.arange(8) // 2,
        torch.arange(8),
        ["a red coat", "tall"] * 4,
        8,
    )
