"""On real weights, which are downloaded once."""

import numpy as np
import open_clip
import pytest
import torch
from huggingface_hub import hf_hub_download

import reidkit
from reidkit.architecture import Architecture
from reidkit.data.synthetic import generate_crops
from reidkit.downloads import guard_download
from reidkit.methods.clip_reid import ClipReIDNetwork
from reidkit.nn.pretrained import CLIP_FILE, CLIP_REPOSITORY, create_timm_model
from reidkit.nn.text_encoder import Prompts, build_frozen_encoder
from reidkit.nn.tokenizer import tokenize

CROPS = torch.from_numpy(generate_crops(2, (224, 224)))
PIXELS = (CROPS / 127.5 - 1).permute(0, 3, 1, 2)


@pytest.fixture(scope="module")
def clip():
    with guard_download(CLIP_REPOSITORY):
        weights = hf_hub_download(CLIP_REPOSITORY, CLIP_FILE)
    return (
        open_clip.create_model("ViT-B-16-quickgelu", pretrained=weights)
        .eval()
        .requires_grad_(False)
    )


@pytest.fixture(scope="module")
def text_encoder():
    return build_frozen_encoder(12, pretrained=True)


def test_image_encoder_matches_open_clip(clip):
    architecture = Architecture(
        method="clip-reid", backbone="vit_base_patch16_clip_quickgelu_224.openai", size=(224, 224)
    )
    network = ClipReIDNetwork(architecture).eval()
    network.load_pretrained()
    assert torch.allclose(network.features(CROPS, None)["r"], clip.encode_image(PIXELS), atol=1e-3)


def test_eq_3_to_5_short_prompts_equal_the_77_token_ones(clip, text_encoder):
    prompts = Prompts(text_encoder, count=2, length=4, noun="person")
    prompts.learned.data = text_encoder.token_embedding(
        tokenize(["tall young red coat", "old blue hat wearing"])[:, 1:5]
    )
    assert prompts.prefix.shape[1] + 4 + prompts.suffix.shape[1] == 12
    texts = [
        "A photo of a tall young red coat person.",
        "A photo of a old blue hat wearing person.",
    ]
    assert torch.allclose(
        prompts(text_encoder), clip.encode_text(open_clip.tokenize(texts)), atol=1e-4
    )


def test_read_padding_returns_position_26(clip, text_encoder):
    tokens = open_clip.tokenize(["A photo of a" + " red" * 20])
    prompts = Prompts(text_encoder, count=1, length=20, noun="", read_padding=True)
    prompts.learned.data = text_encoder.token_embedding(tokens[:, 5:25])
    outputs = clip.transformer(
        clip.token_embedding(tokens) + clip.positional_embedding, attn_mask=clip.attn_mask
    )
    assert torch.allclose(
        prompts(text_encoder), clip.ln_final(outputs)[:, 26] @ clip.text_projection, atol=1e-4
    )


def test_mixed_length_captions_match_open_clip(clip, text_encoder):
    captions = ["a man", "a woman in a long blue coat, with a dog", "very " * 100]
    assert torch.allclose(
        text_encoder(tokenize(captions)), clip.encode_text(open_clip.tokenize(captions)), atol=1e-4
    )


def test_load_timm_name_matches_pretrained_model():
    name = "vit_tiny_patch16_224.augreg_in21k_ft_in1k"
    expected = torch.nn.functional.normalize(
        create_timm_model(name, pretrained=True, num_classes=0).eval()(PIXELS)
    )
    assert np.allclose(reidkit.load(name).embed(CROPS.numpy()), expected.detach(), atol=1e-5)
