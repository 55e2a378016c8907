"""The typed settings of a run, and their validation. Importing this does not import torch."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from reidkit.architecture import Architecture, Camera, Options
from reidkit.errors import InputError
from reidkit.methods import find_method

SECTIONS = ("method", "model", "train")

type Settings = dict[str, Any]  # Flat and not validated, as in {"train.lr": 0.1}.
Fraction = Annotated[float, Field(ge=0, lt=1)]
SideLength = Annotated[int, Field(gt=0, le=2048)]


class ModelOptions(Options):
    backbone: str = "vit_base_patch16_224.augreg2_in21k_ft_in1k"
    """The timm name of a plain ViT with a class token."""
    pretrained: bool = True
    """Start from the backbone's pretrained weights, not from random ones."""
    depth: PositiveInt | None = None
    """Keep only this many blocks; all if unset."""
    size: tuple[SideLength, SideLength] | None = None
    """The input's height and width; if unset, the benchmark's size or one that fits the images."""
    stride: PositiveInt | None = None
    """The patch stride; the patch size if unset."""
    mean: tuple[float, float, float] | None = None
    """The RGB pixel mean, on a scale of 0 to 1; the backbone's own if unset."""
    std: tuple[PositiveFloat, PositiveFloat, PositiveFloat] | None = None
    """The RGB pixel standard deviation; the backbone's own if unset."""
    side_weight: NonNegativeFloat = 3.0
    """λ, the weight of the side (camera) embedding. 0 disables it."""
    side_tokens: Literal["all", "class"] = "all"
    """The tokens that the side embedding is added to."""
    side_block: NonNegativeInt = 0
    """The index of the block whose input it is added to. After the frozen blocks it is free."""


class TrainOptions(Options):
    epochs: PositiveFloat | None = None
    """The run's length in epochs of images ÷ batch steps. A length given by the user replaces all
    of the recipe's."""
    steps: NonNegativeInt | None = None
    """The run's length in steps. It takes precedence over `epochs`."""
    minutes: PositiveFloat | None = None
    """The run's length in minutes. The schedule then follows the clock."""
    batch: Annotated[int, Field(ge=4)] = 64
    """The batch size over all processes. It is reduced, with a message, to fit small data."""
    instances: Annotated[int, Field(ge=2)] = 4
    """The number of images of each identity in a batch."""
    optimizer: Literal["sgd", "adam", "adamw", "muon"] = "adamw"
    """`muon` updates the blocks' matrices, and leaves the other parameters to AdamW."""
    lr: PositiveFloat = 2e-4
    """The peak learning rate."""
    neck_lr: PositiveFloat | None = None
    """The peak learning rate of the necks and classifiers; `lr` if unset."""
    bias_lr_factor: PositiveFloat = 1.0
    """The learning-rate multiplier for biases."""
    momentum: Fraction = 0.9
    """The momentum of `sgd` and `muon`."""
    layer_decay: Annotated[float, Field(gt=0, le=1)] = 1.0
    """Each block's learning rate as a fraction of the next block's. The last block has `lr`."""
    boost: Annotated[float, Field(ge=1)] = 1.0
    """Above 1, `muon` attenuates its updates along the top 32 singular vectors of each layer's
    inputs, and multiplies the learning rate by this."""
    weight_decay: NonNegativeFloat = 1e-4
    """The weight decay of all trained parameters."""
    warmup: Fraction = 0.0
    """The fraction of the run over which the learning rate rises linearly."""
    cooldown: Fraction = 0.0
    """The final fraction of the run over which it falls linearly. With 0 it follows a cosine."""
    milestones: tuple[Fraction, ...] = ()
    """Fractions of the run at which it falls tenfold. They replace `cooldown` and the cosine."""
    prelude: Fraction = 0.0
    """The fraction of the run that is a method's first stage. The schedule applies to the rest."""
    prelude_lr: PositiveFloat = 3.5e-4
    """The first stage's peak learning rate."""
    frozen_blocks: NonNegativeInt = 0
    """The number of leading blocks that are not trained, which shortens the backward pass."""
    clip: PositiveFloat | None = None
    """The maximum gradient norm; no clipping if unset."""
    drop_path: Fraction = 0.0
    """The last block's rate of stochastic depth."""
    flip: bool = True
    """Flip half of the images horizontally. Disable it for animals whose two sides differ."""
    pad: NonNegativeInt = 10
    """The padding before the random crop, in pixels. It is scaled down for inputs under 256."""
    erase: Annotated[float, Field(ge=0, le=1)] = 0.5
    """The probability of random erasing."""
    hide_camera: Fraction = 0.0
    """The probability of training on an image as if its camera were unknown."""
    start_scale: Annotated[float, Field(gt=0, le=1)] = 1.0
    """The initial input size as a fraction of `model.size`, which is reached at 70% of the run."""
    precision: Literal["auto", "bfloat16", "float32"] = "auto"
    """`auto` is bfloat16 where the hardware has it."""
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    """The seed of initialization, sampling and augmentation."""
    save_every: PositiveInt | None = None
    """The number of steps between saves of the resumable state; every five minutes if unset."""


def flatten_settings(nested: Mapping[str, Any], prefix: str = "") -> Settings:
    """Turn `{"train": {"lr": 0.1}}` into `{"train.lr": 0.1}`."""
    settings: Settings = {}
    for key, value in nested.items():
        if isinstance(value, Mapping):
            settings |= flatten_settings(value, f"{prefix}{key}.")
        else:
            settings[prefix + key] = value
    return settings


def nest_settings(settings: Settings) -> dict[str, dict[str, Any]]:
    """Invert `flatten_settings`. The value `unset` becomes None.

    Raises:
        InputError: A key is in none of `SECTIONS`.
    """
    nested: dict[str, dict[str, Any]] = {}
    for key, value in settings.items():
        section, _, name = key.partition(".")
        if section not in SECTIONS or not name:
            raise InputError(f"Unknown key {key}. Keys begin with model., method. or train.")
        nested.setdefault(section, {})[name] = None if value == "unset" else value
    return nested


def validate_options[T: Options](
    schema: type[T], values: Mapping[str, Any], section: str = ""
) -> T:
    """Return `schema(**values)`.

    Raises:
        InputError: A key is unknown or a value invalid. The message names it, after `section`.
    """
    try:
        return schema(**values)
    except ValidationError as exception:
        error = exception.errors()[0]
        key = ".".join(filter(None, [section, *map(str, error["loc"])]))
        if error["type"] != "extra_forbidden":
            raise InputError(f"{key}: {error['msg']} (it is {error['input']!r}).") from None
        fields = list(schema.model_fields)
        similar = difflib.get_close_matches(str(error["loc"][-1]), fields, 1)
        hint = f"Did you mean {similar[0]}?" if similar else f"Choose from {', '.join(fields)}."
        raise InputError(f"Unknown key {key}. {hint}") from None


def parse_section[T: Options](schema: type[T], settings: Settings, section: str) -> T:
    """Validate the keys of one `section` of `settings`."""
    return validate_options(schema, nest_settings(settings).get(section, {}), section)


def get_method_name(settings: Settings) -> str:
    if "method.name" not in settings:
        raise InputError('A recipe needs method.name, or a line such as base = "partformer".')
    return str(settings["method.name"])


@dataclass(frozen=True)
class RunSettings:
    """Every setting of one run, validated. `reidkit.recipes.resolution` makes it, once.

    Attributes:
        method: An instance of the options class of the method `method_name`.
    """

    method_name: str
    method: Options
    model: ModelOptions
    train: TrainOptions

    @classmethod
    def parse(cls, settings: Settings) -> Self:
        """Validate flat `settings`. Raises `InputError` for the first bad key."""
        name = get_method_name(settings)
        options = {key: value for key, value in settings.items() if key != "method.name"}
        return cls(
            method_name=name,
            model=parse_section(ModelOptions, options, "model"),
            train=parse_section(TrainOptions, options, "train"),
            method=parse_section(find_method(name).Network.Options, options, "method"),
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the settings by section, as JSON values."""
        sections = {name: getattr(self, name).model_dump(mode="json") for name in SECTIONS}
        return sections | {"method": {"name": self.method_name} | sections["method"]}

    def build_architecture(self, cameras: tuple[Camera, ...] = ()) -> Architecture:
        return Architecture(
            method=self.method_name,
            options=self.method.model_dump(mode="json"),
            cameras=cameras,
            **self.model.model_dump(exclude={"pretrained"}, exclude_none=True),
        )
