"""CLIP-ReID: Exploiting Vision-Language Model for Image Re-Identification (Li et al., AAAI 2023).

Stage 1 is the run's `train.prelude`, and stage 2 the rest.
"""

from functools import partial
from typing import Annotated

import numpy as np
import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.architecture import Options
from reidkit.methods.base import Batch, Method, Network, Tensors, TrainingImages
from reidkit.nn.attention import compute_class_output
from reidkit.nn.losses import Neck, triplet_loss, two_way_contrastive_loss
from reidkit.nn.text_encoder import DEPTH, WIDTH, Prompts, build_frozen_encoder

PROMPT_CHUNK_SIZE = 256


class ClipReIDOptions(Options):
    tokens: PositiveInt = 4
    """The number of learned tokens in each identity's prompt."""
    noun: str | None = None
    """The prompts' last word; the data's default if unset."""
    identity_weight: float = 0.25
    """The weight of the identity losses."""
    margin: float | None = 0.3
    """The triplet margin; the soft margin if unset."""
    smoothing: Annotated[float, Field(ge=0, lt=1)] = 0.1
    """Label smoothing in the cross-entropies."""
    text_depth: Annotated[int, Field(ge=1, le=DEPTH)] = DEPTH
    """The number of blocks kept in the text encoder."""


class ClipReIDNetwork(Network[ClipReIDOptions]):
    Options = ClipReIDOptions

    def build(self) -> None:
        super().build()
        self.dim += WIDTH
        self.projection = nn.Linear(self.backbone.width, WIDTH, bias=False)

    def load_pretrained(self) -> None:
        self.backbone.load_pretrained(self.projection)

    def features(self, crops: Tensor, side: Tensor | None) -> Tensors:
        """Return the class token before and after the last block [B, D], and r [B, 512]."""
        vit = self.backbone
        tokens = vit(crops, side)
        f_v = vit.norm(compute_class_output(vit.blocks[-1], tokens, drop_rate=vit.get_drop_rate()))
        return {"penultimate": tokens[:, 0], "f_v": f_v, "r": self.projection(f_v)}

    def vector(self, crops: Tensor, side: Tensor | None) -> Tensor:
        features = self.features(crops, side)
        return torch.cat([features["f_v"], features["r"]], dim=1)


class ClipReID(Method[ClipReIDNetwork, ClipReIDOptions]):
    Network = ClipReIDNetwork
    image_features: Tensor  # r of each training image, for stage 1.
    text_features: Tensor  # Each identity's prompt embedding, for stage 2. It is zero until then.

    def build(self) -> None:
        options, task = self.options, self.task
        dims = {"f_v": self.network.backbone.width, "r": WIDTH}
        self.necks = nn.ModuleDict({name: Neck(dim, task.identities) for name, dim in dims.items()})
        self.text_encoder = build_frozen_encoder(options.text_depth, task.pretrained)
        noun = task.noun if options.noun is None else options.noun
        self.prompts = Prompts(self.text_encoder, task.identities, options.tokens, noun)
        del self.text_encoder.token_embedding  # The prompts have embedded their words.
        self.register_buffer("image_features", torch.zeros(task.image_count, WIDTH))
        self.register_buffer("text_features", torch.zeros(task.identities, WIDTH))

    def start(self, images: TrainingImages) -> None:
        def project(batch: Batch) -> Tensor:
            return self.network.features(batch.crops, side=None)["r"]

        with self.autocast():
            row_indices = np.arange(self.task.image_count)
            self.image_features.copy_(images.apply(project, row_indices, False))

    def features(self, batch: Batch) -> Tensors:
        if batch.is_prelude:
            unique_labels, inverse = batch.labels.unique(return_inverse=True)
            texts = F.embedding(inverse, self.prompts(self.text_encoder, unique_labels))
            return {"image": self.image_features[batch.row_indices], "text": texts}
        if not self.text_features.any():
            labels = torch.arange(len(self.text_features), device=self.text_features.device)
            with torch.no_grad():
                for chunk in labels.split(PROMPT_CHUNK_SIZE):
                    self.text_features[chunk] = self.prompts(self.text_encoder, chunk).float()
        return self.network.features(batch.crops, batch.side)

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        if "text" in features:
            logits = features["image"] @ features["text"].T
            return {"prompt_contrastive": two_way_contrastive_loss(logits, labels)}
        options = self.options
        cross_entropy = partial(F.cross_entropy, target=labels, label_smoothing=options.smoothing)
        identity = [cross_entropy(neck(features[name])) for name, neck in self.necks.items()]
        triplet = [triplet_loss(f, labels, options.margin) for f in features.values()]
        return {
            "identity": options.identity_weight * torch.stack(identity).sum(),
            "triplet": torch.stack(triplet).sum(),
            "image_to_text": cross_entropy(features["r"] @ self.text_features.T),
        }
