"""The Fast–Slow Training Strategy, and the losses: eqs. 10 to 15 and algorithm 1."""

import copy
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from reidkit.methods.apc.dictionary import AttributeDictionary, orthogonality_loss
from reidkit.methods.apc.generator import AttributePromptGenerator
from reidkit.methods.apc.options import APCOptions
from reidkit.methods.base import Batch, Method, StepInfo, Tensors, TrainingImages
from reidkit.nn.losses import Neck, compute_cosines, triplet_loss, two_way_contrastive_loss
from reidkit.nn.text_encoder import WIDTH, build_frozen_encoder

MIN_SLOW_UPDATES = 5


def prototype_loss(
    features: Tensor, prototypes: Tensor, labels: Tensor, temperature: float
) -> Tensor:
    """One term of eq. 14: the cross-entropy of the cosines to the identities' prototypes.

    Args:
        features: f_v or f_a from the fast stream, [B, D].
        prototypes: The same feature from the slow stream, [identities, D].
        labels: Identity indices, [B].
        temperature: τ.

    Returns:
        A scalar.
    """
    return F.cross_entropy(compute_cosines(features, prototypes) / temperature, labels)


class APC(Method[AttributePromptGenerator, APCOptions]):
    """`network` and `dictionary` are the fast stream; `slow` holds a copy of each."""

    Network = AttributePromptGenerator
    prototypes: Tensor  # Eqs. 12 and 13, concatenated.
    last_update: Tensor  # The step and the progress of the slow stream's last update.

    def build(self) -> None:
        network, options, task = self.network, self.options, self.task
        self.needs_captions, self.is_capturable = options.captions, not options.captions
        self.feature_dims = {"f_v": network.backbone.width}
        if network.has_attributes:
            self.feature_dims["f_a"] = WIDTH
        self.necks = nn.ModuleDict(
            {name: Neck(dim, task.identities) for name, dim in self.feature_dims.items()}
        )
        self.slow = nn.ModuleDict({"network": copy.deepcopy(network)})
        if network.has_attributes:
            self.text_encoder = build_frozen_encoder(options.text_depth, task.pretrained)
            noun = task.noun if options.noun is None else options.noun
            self.dictionary = AttributeDictionary(options, self.text_encoder, noun, network.prompts)
            self.slow["dictionary"] = copy.deepcopy(self.dictionary)
            # The prompts have embedded their words, and this table is 40% of the encoder.
            del self.text_encoder.token_embedding
        self.slow.requires_grad_(False)
        self.register_buffer("prototypes", torch.zeros(task.identities, network.dim))
        self.register_buffer("last_update", torch.zeros(2))
        self._host_last_update: Tensor | None = None  # A copy that is read without a device sync.

    def features(self, batch: Batch) -> Tensors:
        if not self.network.has_attributes:
            return self.network.features(batch.crops, batch.side)
        prompts = self.dictionary(self.text_encoder)
        features = self.network.features(batch.crops, batch.side, prompts)
        features["orthogonality"] = orthogonality_loss(prompts, self.options.orthogonality_norm)
        if self.options.captions:
            features["caption"] = self.network.text_vector(batch.captions)
        return features

    def losses(self, features: Tensors, labels: Tensor) -> Tensors:
        """Eq. 15, or the authors' code's means of the cross-entropies and of the triplets."""
        options, losses = self.options, {}
        triplet_weight = 1 if options.loss == "sum" else 1 / len(self.feature_dims)
        entropy_weight = 1 if options.loss == "sum" else triplet_weight / 2
        all_prototypes = self.prototypes.split(list(self.feature_dims.values()), dim=1)
        for name, prototypes in zip(self.feature_dims, all_prototypes, strict=True):
            f = features[name]
            contrastive = prototype_loss(f, prototypes, labels, options.temperature)
            triplet_input = F.normalize(f) if name == "f_a" else f
            identity = F.cross_entropy(self.necks[name](f), labels)
            losses[f"identity_{name}"] = entropy_weight * identity
            losses[f"contrastive_{name}"] = entropy_weight * contrastive
            triplet = triplet_loss(triplet_input, labels, options.margin)
            losses[f"triplet_{name}"] = triplet_weight * triplet
        if "orthogonality" in features:
            losses["orthogonality"] = options.orthogonality * features["orthogonality"]
        if "caption" in features:
            cosines = compute_cosines(features["f_a"], features["caption"])
            logits = cosines / options.caption_temperature
            losses["caption"] = two_way_contrastive_loss(logits, labels)
        return losses

    def start(self, images: TrainingImages) -> None:
        self._rebuild_prototypes(images)

    def after_step(self, info: StepInfo, images: TrainingImages) -> None:
        """Algorithm 1: periodically update the slow stream, then the prototypes."""
        if self._host_last_update is None:
            self._host_last_update = self.last_update.cpu()
        last_step, last_progress = self._host_last_update.tolist()
        interval = min(self.options.slow_every, info.total_steps // MIN_SLOW_UPDATES)
        if info.step - last_step < interval and info.progress < 1:
            return
        # The product of these momenta over the run is `slow_share`, whatever its length.
        self.update_slow_stream(self.options.slow_share ** (info.progress - last_progress))
        self._host_last_update = torch.tensor([info.step, info.progress])
        self.last_update.copy_(self._host_last_update, non_blocking=True)
        if info.progress < 1:
            self._rebuild_prototypes(images)

    @torch.no_grad()
    def update_slow_stream(self, momentum: float) -> None:
        """Eq. 11: slow ← momentum × slow + (1 − momentum) × fast, for every parameter."""
        for name, parameter in self.slow.named_parameters():
            parameter.lerp_(self.get_parameter(name), 1 - momentum)

    def _rebuild_prototypes(self, images: TrainingImages) -> None:
        """Eqs. 12 and 13, from one augmented image of each identity, with no side embedding."""
        with self.autocast():
            slow_network = self.result()

            def embed(batch: Batch) -> Tensor:
                features = slow_network.features(batch.crops, side=None)
                return torch.cat([features[name] for name in self.feature_dims], dim=1)

            self.prototypes.copy_(images.apply(embed, images.sample_one_per_identity(), True))

    @torch.no_grad()
    def result(self) -> AttributePromptGenerator:
        """Return the slow stream, with its own prompts as constants."""
        network = cast(AttributePromptGenerator, self.slow["network"].eval())
        if network.has_attributes:
            network.prompts.copy_(self.slow["dictionary"](self.text_encoder))
        return network
