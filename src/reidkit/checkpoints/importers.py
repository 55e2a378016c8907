"""`reidkit import`: TransReID's and CLIP-ReID's checkpoints, loaded with `weights_only`."""

import pickle
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from torch import Tensor

from reidkit.architecture import Architecture, Camera
from reidkit.checkpoints.config import ModelConfig, Source
from reidkit.checkpoints.weights import build_network, require_tensors, save_network
from reidkit.errors import InputError, format_list
from reidkit.files import StrPath, require_new_path, write_atomically
from reidkit.nn.text_encoder import OPENAI_BLOCK_NAMES, rename_key
from reidkit.nn.vit import compute_patch_grid

PATCH_SIZE = 16
PIXEL_STATISTICS = {  # Mean, standard deviation.
    "half": ((0.5, 0.5, 0.5), (0.5, 0.5, 0.5)),
    "imagenet": ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
}
COMMON_SIZES = [(256, 128), (256, 256), (384, 128), (384, 192)]
BACKBONES_BY_DIM = {
    768: "vit_base_patch16_224",
    384: "vit_small_patch16_224",
    192: "vit_tiny_patch16_224",
}
CLIP_BACKBONE = "vit_base_patch16_clip_quickgelu_224.openai"
CAMERA_NAME_FORMATS = {
    "market1501": "c{}",
    "dukemtmc": "c{}",
    "msmt17": "{:02}",
    "veri776": "c{:03}",
}
TRAINING_ONLY_KEY = re.compile(
    r"(classifier|bottleneck)(_\d|_proj)?\.|base\.fc\.|prompt_learner\.|text_encoder\."
)

# Substitutions from reidkit's keys to the checkpoint's.
TRANSREID_NAMES = {
    "backbone.patches.": "base.patch_embed.proj.",
    "backbone.side": "base.sie_embed",
    "backbone.": "base.",
    "local_block.": "b2.0.",
    "local_norm.": "b2.1.",
}
CLIP_REID_NAMES = {
    "backbone.patches.": "image_encoder.conv1.",
    "backbone.cls_token": "image_encoder.class_embedding",
    "backbone.pos_embed": "image_encoder.positional_embedding",
    "backbone.norm_pre.": "image_encoder.ln_pre.",
    "backbone.norm.": "image_encoder.ln_post.",
    "backbone.side": "cv_embed",
    "backbone.": "image_encoder.",
    "projection.weight": "image_encoder.proj",
    "attn.proj.": "attn.out_proj.",
} | {key: clip_key for clip_key, key in OPENAI_BLOCK_NAMES.items() if key != ".proj."}


@dataclass(frozen=True)
class ImportOptions:
    """Settings that a checkpoint does not record. None means unspecified."""

    size: tuple[int, int] | None = None
    stride: int | None = None
    pixels: str | None = None  # "half" or "imagenet".
    side_weight: float | None = None
    source: str | None = None
    views: int | None = None
    shift: int | None = None  # The authors' SHIFT_NUM.


def read_tensors(path: Path) -> dict[str, Tensor]:
    """Return the state dictionary in `path`, without the tensors that only training uses."""
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    try:
        content = torch.load(path, "cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, KeyError, IndexError, SafetensorError):
        raise InputError(
            f"{path} is not a plain dictionary of tensors, and no code in it is run. "
            "Save it with torch.save(model.state_dict(), …)."
        ) from None
    for wrapper in "state_dict", "model":
        content = content.get(wrapper, content) if isinstance(content, Mapping) else content
    if not isinstance(content, Mapping) or not all(isinstance(t, Tensor) for t in content.values()):
        raise InputError(f"{path} is not a plain dictionary of tensors.")
    tensors = {str(name).removeprefix("module."): tensor for name, tensor in content.items()}
    return {name: tensor for name, tensor in tensors.items() if not TRAINING_ONLY_KEY.match(name)}


def _infer_geometry(
    patch_count: int, options: ImportOptions, path: Path
) -> tuple[tuple[int, int], int]:
    """Return the only common (size, stride) that gives `patch_count` patches."""
    candidates = [
        (size, stride)
        for size in ([options.size] if options.size else COMMON_SIZES)
        for stride in ([options.stride] if options.stride else range(8, PATCH_SIZE + 1))
        if (grid := compute_patch_grid(size, PATCH_SIZE, stride))[0] * grid[1] == patch_count
    ]
    if len(candidates) != 1:
        hint = format_list([f"--size {h}x{w} --stride {stride}" for (h, w), stride in candidates])
        raise InputError(
            f"{path} has {patch_count} patches. Give the size and stride that fit: "
            f"{hint or '--size HxW --stride S'}."
        )
    return candidates[0]


def _list_cameras(row_count: int, options: ImportOptions) -> tuple[Camera, ...]:
    if not row_count:
        return ()
    assert options.source
    view_count, name_format = options.views or 1, CAMERA_NAME_FORMATS.get(options.source, "{}")
    if row_count % view_count:
        raise InputError(f"--views {view_count} does not divide the {row_count} side embeddings.")
    return tuple(
        Camera(
            options.source,
            name_format.format(row // view_count + 1),
            str(row % view_count) if view_count > 1 else "",
        )
        for row in range(row_count)
    )


def _require_options(options: ImportOptions, has_sides: bool, has_jigsaw: bool, path: Path) -> None:
    """Raise `InputError` listing the options that this checkpoint needs and that are unset."""
    missing = []
    if options.pixels not in PIXEL_STATISTICS:
        missing.append("--pixels half (the authors' setting) or imagenet")
    if has_sides and options.side_weight is None:
        missing.append("--side-weight (SIE_COE; the authors': 3 in TransReID, 1 in CLIP-ReID)")
    if has_sides and not options.source:
        missing.append(f"--source of the cameras ({', '.join(CAMERA_NAME_FORMATS)} or any name)")
    if has_sides and options.source == "veri776" and not options.views:
        missing.append("--views for each camera (8, or 1 if none were used)")
    if has_jigsaw and not options.shift:
        missing.append("--shift (SHIFT_NUM; the authors': 5 for people, 8 for vehicles)")
    if missing:
        raise InputError(f"{path} does not record these, so give them: {'; '.join(missing)}.")


def _infer_architecture(
    tensors: Mapping[str, Tensor], options: ImportOptions, path: Path
) -> Architecture:
    is_clip = any(name.startswith("image_encoder.") for name in tensors)
    has_jigsaw = any(name.startswith(("b1.", "b2.")) for name in tensors)
    names = CLIP_REID_NAMES if is_clip else TRANSREID_NAMES
    position_key = rename_key("backbone.pos_embed", names)
    if position_key not in tensors:
        raise InputError(
            f"{path} lacks tensor {position_key}: it is neither TransReID's nor CLIP-ReID's ViT."
        )
    *_, token_count, dim = tensors[position_key].shape
    if dim not in BACKBONES_BY_DIM:
        raise InputError(
            f"{path}: tensor {position_key} has dimension {dim}, which fits no known ViT."
        )
    side_count = len(tensors.get(names["backbone.side"], ()))
    _require_options(options, bool(side_count), has_jigsaw, path)
    size, stride = _infer_geometry(token_count - 1, options, path)
    mean, std = PIXEL_STATISTICS[options.pixels or "half"]
    return Architecture(
        method="clip-reid" if is_clip else "transreid" if has_jigsaw else "baseline",
        options={"shift": options.shift - 1} if has_jigsaw and options.shift else {},
        backbone=CLIP_BACKBONE if is_clip else BACKBONES_BY_DIM[dim],
        size=size,
        stride=stride,
        cameras=_list_cameras(side_count, options),
        side_weight=options.side_weight or 0,
        side_tokens="class" if is_clip else "all",
        mean=mean,
        std=std,
    )


def import_checkpoint(
    checkpoint: StrPath, output_directory: StrPath, options: ImportOptions
) -> ModelConfig:
    """Convert `checkpoint` to a model in `output_directory`, and return its config.

    Raises:
        InputError: A required option is unspecified, or a tensor is missing or unexpected.
    """
    path, directory = Path(checkpoint), require_new_path(output_directory)
    tensors = read_tensors(path)
    architecture = _infer_architecture(tensors, options, path)
    network = build_network(architecture)
    names = CLIP_REID_NAMES if architecture.method == "clip-reid" else TRANSREID_NAMES
    if architecture.method == "transreid":
        # The trained last block and norm are b1; the backbone's own were never trained.
        last = len(network.backbone.blocks) - 1
        names = {f"backbone.blocks.{last}.": "b1.0.", "backbone.norm.": "b1.1."} | names
        tensors = {
            n: t
            for n, t in tensors.items()
            if not n.startswith((f"base.blocks.{last}.", "base.norm."))
        }

    # Views of the network's weights under the checkpoint's keys. Shapes differ only in unit axes.
    targets = {
        rename_key(n, names): t.T if n == "projection.weight" else t
        for n, t in network.state_dict().items()
        if t.numel()
    }
    actual, expected = ({n: t.squeeze() for n, t in d.items()} for d in (tensors, targets))
    require_tensors(actual, expected, path)
    for name, tensor in targets.items():
        tensor.copy_(tensors[name].reshape(tensor.shape))
    sources = (
        [Source(name=options.source, benchmark=options.source in CAMERA_NAME_FORMATS)]
        if options.source
        else []
    )
    with write_atomically(directory) as temporary_path:
        return save_network(network, temporary_path, trained_on=sources)
