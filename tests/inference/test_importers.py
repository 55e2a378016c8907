"""The checkpoints here have the key names and shapes of TransReID's and CLIP-ReID's."""

import os

import pytest
import torch
from safetensors.torch import load_file

import reidkit
from reidkit import InputError
from reidkit.checkpoints.importers import ImportOptions, import_checkpoint

OPTIONS = ImportOptions(pixels="half", side_weight=3, source="market1501", shift=5)
TIMM_LAYERS = ["norm1.", "attn.qkv.", "attn.proj.", "norm2.", "mlp.fc1.", "mlp.fc2."]
CLIP_LAYERS = ["ln_1.", "attn.in_proj_", "attn.out_proj.", "ln_2.", "mlp.c_fc.", "mlp.c_proj."]


def make_tensor(shape):
    """Return random values. A matrix is asymmetric, and is a view of a small storage."""
    if len(shape) != 2:
        return torch.randn(shape)
    return torch.randn(shape[0] + 2 * shape[1]).as_strided(shape, (1, 2))


def make_block(prefix, dim, layers):
    shapes = [(dim,), (3 * dim, dim), (dim, dim), (dim,), (4 * dim, dim), (dim, 4 * dim)]
    return {
        f"{prefix}{layer}{kind}": make_tensor(shape if kind == "weight" else shape[:1])
        for layer, shape in zip(layers, shapes, strict=True)
        for kind in ("weight", "bias")
    }


def map_keys(prefix, checkpoint_prefix, layers=("",), checkpoint_layers=("",)):
    """Return the checkpoint's key for the weight and bias of each of reidkit's `layers`."""
    return {
        f"{prefix}{layer}{kind}": f"{checkpoint_prefix}{checkpoint_layer}{kind}"
        for layer, checkpoint_layer in zip(layers, checkpoint_layers, strict=True)
        for kind in ("weight", "bias")
    }


@pytest.fixture
def transreid():
    torch.manual_seed(0)
    shapes = {
        "base.cls_token": (1, 1, 192),
        "base.pos_embed": (1, 211, 192),
        "base.sie_embed": (6, 1, 192),
        "base.patch_embed.proj.weight": (192, 3, 16, 16),
        "base.patch_embed.proj.bias": (192,),
        "base.fc.weight": (1000, 192),
        "classifier_1.weight": (751, 192),
        "bottleneck.running_mean": (192,),
    }
    for norm in "base.norm", "b1.1", "b2.1":
        shapes |= {f"{norm}.weight": (192,), f"{norm}.bias": (192,)}
    tensors = {name: make_tensor(shape) for name, shape in shapes.items()}
    for prefix in [*(f"base.blocks.{index}." for index in range(12)), "b1.0.", "b2.0."]:
        tensors |= make_block(prefix, 192, TIMM_LAYERS)
    return tensors


def import_tensors(tensors, directory, options=OPTIONS):
    path = directory / "stride16_duke.pth"  # The file's name must not affect the result.
    torch.save(tensors, path)
    return import_checkpoint(path, directory / "model", options).architecture


def assert_imported_weights(directory, expected):
    actual = {
        n: t for n, t in load_file(directory / "model/model.safetensors").items() if t.numel()
    }
    assert actual.keys() == expected.keys()
    assert [
        n for n in expected if not torch.equal(actual[n].squeeze(), expected[n].squeeze())
    ] == []


def test_transreid_import_infers_the_architecture_and_copies_every_tensor(transreid, tmp_path):
    architecture = import_tensors({f"module.{n}": t for n, t in transreid.items()}, tmp_path)
    assert (architecture.method, architecture.options["shift"]) == ("transreid", 4)
    assert (architecture.size, architecture.stride) == ((256, 128), 12)
    assert architecture.cameras[5][:2] == ("market1501", "c6")
    keys = {
        "backbone.cls_token": "base.cls_token",
        "backbone.pos_embed": "base.pos_embed",
        "backbone.side": "base.sie_embed",
        **map_keys("backbone.patches.", "base.patch_embed.proj."),
        **map_keys("backbone.norm.", "b1.1."),
        **map_keys("local_norm.", "b2.1."),
        **map_keys("local_block.", "b2.0.", TIMM_LAYERS, TIMM_LAYERS),
    }
    for index in range(12):
        prefix = "b1.0." if index == 11 else f"base.blocks.{index}."
        keys |= map_keys(f"backbone.blocks.{index}.", prefix, TIMM_LAYERS, TIMM_LAYERS)
    assert_imported_weights(tmp_path, {key: transreid[name] for key, name in keys.items()})
    assert reidkit.load(tmp_path / "model").dim == 5 * 192


def test_clip_reid_import_keeps_the_activation_and_transposes_only_the_projection(tmp_path):
    torch.manual_seed(0)
    keys = {
        "backbone.cls_token": "class_embedding",
        "backbone.pos_embed": "positional_embedding",
        "backbone.patches.weight": "conv1.weight",
        **map_keys("backbone.norm_pre.", "ln_pre."),
        **map_keys("backbone.norm.", "ln_post."),
    }
    shapes = dict.fromkeys(keys.values(), (768,)) | {
        "positional_embedding": (129, 768),
        "conv1.weight": (768, 3, 16, 16),
        "proj": (768, 512),
    }
    tensors = {name: make_tensor(shape) for name, shape in shapes.items()}
    for index in range(12):
        prefix = f"transformer.resblocks.{index}."
        tensors |= make_block(prefix, 768, CLIP_LAYERS)
        keys |= map_keys(f"backbone.blocks.{index}.", prefix, TIMM_LAYERS, CLIP_LAYERS)
    checkpoint = {f"image_encoder.{name}": tensor for name, tensor in tensors.items()}
    checkpoint["prompt_learner.cls_ctx"] = torch.ones(1)
    architecture = import_tensors(checkpoint, tmp_path, ImportOptions(pixels="half"))
    assert (architecture.method, architecture.stride) == ("clip-reid", 16)
    assert architecture.activation == "QuickGELU"
    expected = {key: tensors[name] for key, name in keys.items()}
    assert_imported_weights(tmp_path, expected | {"projection.weight": tensors["proj"].T})


def test_unspecified_options_are_listed(transreid, tmp_path):
    with pytest.raises(InputError, match=r"--pixels.*--side-weight.*--source.*--shift"):
        import_tensors(transreid, tmp_path, ImportOptions())


def test_missing_and_unexpected_tensors_are_named(transreid, tmp_path):
    transreid["adapter.weight"] = transreid.pop("b2.0.attn.qkv.bias")
    message = r"lacks tensor b2\.0\.attn\.qkv\.bias.*unexpected tensor adapter\.weight"
    with pytest.raises(InputError, match=message):
        import_tensors(transreid, tmp_path)
    assert not (tmp_path / "model").exists()


def test_pickled_code_is_not_executed(tmp_path):
    class MakeDirectory:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "executed"),)

    with pytest.raises(InputError, match="not a plain dictionary of tensors"):
        import_tensors({"base.pos_embed": MakeDirectory()}, tmp_path)
    assert not (tmp_path / "executed").exists()
