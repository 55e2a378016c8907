import json
import shutil

import pytest
from safetensors.torch import load_file, save_file

import reidkit
from reidkit import InputError


@pytest.fixture
def run_copy(run, tmp_path):
    return shutil.copytree(run, tmp_path / "copy")


def test_missing_and_unexpected_tensors_are_named(run_copy):
    path = run_copy / "model.safetensors"
    tensors = load_file(path)
    tensors["extra"] = tensors.pop("backbone.norm.bias")
    save_file({name: tensor.clone() for name, tensor in tensors.items()}, path)
    message = r"lacks tensor backbone\.norm\.bias and has the unexpected tensor extra"
    with pytest.raises(InputError, match=message):
        reidkit.load(run_copy)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": ', '"format": 9', "Upgrade"),
        ('"side_weight": 0.3', '"side_weight": 0.4', "changed"),
        ("{", "[", "not written by reidkit"),
    ],
)
def test_newer_or_modified_config_is_rejected(run_copy, old, new, message):
    path = run_copy / "config.json"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        reidkit.load(run_copy)


@pytest.mark.parametrize("name", ["runs/resnet18", "mymodel", "resnet18.onnx", "resnet18.unknown"])
def test_mistyped_name_never_resolves_to_another_model(name):
    with pytest.raises(InputError, match=name):
        reidkit.load(name)


def test_saved_model_has_its_architecture_and_no_training_modules(apc_run):
    architecture = json.loads((apc_run / "config.json").read_text())["architecture"]
    assert (architecture["stride"], architecture["activation"]) == (12, "GELU")
    assert len(architecture["cameras"]) == 4
    modules = {name.split(".")[0] for name in load_file(apc_run / "model.safetensors")}
    assert modules == {"backbone", "projection", "prompts", "look", "compose"}
