import math
import tomllib

import pytest

from reidkit import InputError
from reidkit.data.reader import read_samples
from reidkit.recipes import presets
from reidkit.recipes.loader import RECIPE_DIRECTORY, format_recipe, list_toml_names, read_recipe
from reidkit.recipes.resolution import resolve_settings
from reidkit.recipes.schema import RunSettings
from reidkit.training.data.table import build_training_table

HALF, IMAGENET_MEAN = (0.5, 0.5, 0.5), (0.485, 0.456, 0.406)
DINO, AUGREG = "vit_small_patch14_dinov2.lvd142m", "vit_tiny_patch16_224.augreg_in21k_ft_in1k"
CLIP = "vit_base_patch16_clip_quickgelu_224.openai"


@pytest.fixture(scope="module")
def resolve(dataset_csv):
    """Resolve a recipe on the generated data. `train_steps=3` stands for train.steps."""
    datasets = [read_samples(dataset_csv)]
    table = build_training_table(datasets)

    def resolve(recipe, source=None, **overrides):
        overrides = {key.replace("_", ".", 1): value for key, value in overrides.items()}
        rows = table.assign(source=source) if source else table
        return resolve_settings(read_recipe(recipe), overrides, datasets, rows)

    return resolve


def test_slow_share_follows_data_and_run_length(resolve):
    assert resolve("apc").method.slow_share == 0.11
    assert resolve("apc-release", "market1501").method.slow_every == 20
    for length in {"train_steps": 5}, {"train_epochs": 2}, {"train_minutes": 5}:
        assert resolve("apc", "market1501", **length).method.slow_share == 0.02
    assert resolve("apc", train_steps=5, method_slow_share=0.3).method.slow_share == 0.3


def test_overriding_method_drops_the_recipes_method_options(resolve):
    assert resolve("apc", method_name="baseline", train_steps=5).method_name == "baseline"


def test_more_throughput_or_time_selects_larger_preset(resolve, monkeypatch):
    def get_input_area(throughput, minutes):
        monkeypatch.setattr(presets, "measure_throughput", lambda: throughput)
        return math.prod(resolve("quick", train_minutes=minutes).model.size)

    assert get_input_area(1e9, 5) < get_input_area(1e12, 5) == get_input_area(1e11, 50)


@pytest.mark.parametrize(
    ("recipe", "overrides", "expected"),
    [
        ("quick", {}, IMAGENET_MEAN),
        ("quick", {"model_backbone": AUGREG}, HALF),
        ("partformer", {"model_backbone": DINO}, IMAGENET_MEAN),
        ("apc", {}, HALF),  # The papers' value, not CLIP's own.
        ("apc", {"model_backbone": CLIP}, HALF),
        ("apc", {"model_backbone": DINO}, IMAGENET_MEAN),
        ("apc", {"model_backbone": DINO, "model_mean": (0.1, 0.2, 0.3)}, (0.1, 0.2, 0.3)),
    ],
)
def test_pixel_statistics_follow_backbone_unless_set(resolve, recipe, overrides, expected):
    assert resolve(recipe, train_steps=1, **overrides).model.mean == expected


def test_recipe_file_with_another_backbone_gets_its_statistics(resolve, tmp_path):
    (path := tmp_path / "custom.toml").write_text(f'base = "quick"\nmodel.backbone = "{AUGREG}"')
    model = resolve(path, train_steps=1).model
    assert (model.mean, model.std) == (HALF, HALF)


@pytest.mark.parametrize("name", list_toml_names(RECIPE_DIRECTORY))
def test_formatted_recipe_round_trips(name, tmp_path):
    (path := tmp_path / "custom.toml").write_text(format_recipe(read_recipe(name)))
    expected, actual = read_recipe(name), read_recipe(path)
    assert RunSettings.parse(actual.settings) == RunSettings.parse(expected.settings)
    assert (actual.conditionals, actual.presets) == (expected.conditionals, expected.presets)
    assert "seed" in tomllib.loads(path.read_text())["train"]


def test_run_without_length_is_refused(resolve):
    with pytest.raises(InputError, match="needs one of"):
        resolve("baseline", train_epochs="unset")
