import numpy as np
import pytest
from PIL import Image

from reidkit import InputError
from reidkit.integrations.boxmot import BoxMOTReID


def test_all_input_types_give_the_same_embedding(model, image_paths):
    with Image.open(image_paths[0]) as image:
        rgb = np.asarray(image)
        vectors = model.embed([image_paths[0], str(image_paths[0]), image, rgb])
    frame = np.zeros((300, 400, 3), np.uint8)
    frame[50:242, 30:126] = rgb[..., ::-1]
    boxed = model.embed_boxes(frame, [[30, 50, 126, 242]], color="bgr")
    assert np.allclose(np.concatenate([vectors, boxed, model.embed(rgb)]), vectors[0], atol=1e-5)


def test_reduced_scale_jpeg_decode_matches_the_full_decode(model, image_paths, tmp_path):
    with Image.open(image_paths[0]) as image:
        image.resize((1700, 3400)).save(tmp_path / "large.jpg")
    with Image.open(tmp_path / "large.jpg") as large:
        by_path, by_pixels = model.embed([tmp_path / "large.jpg", np.asarray(large)])
    assert by_path @ by_pixels > 0.9999


def test_boxes_are_clipped_and_an_empty_box_gives_zeros(model, image_paths):
    vectors = model.embed_boxes(
        image_paths[0], [[-20, -5, 50, 900], [0, 0, 50, 192], [9, 9, 9, 40], [500, 0, 600, 9]]
    )
    assert np.allclose(vectors[0], vectors[1], atol=1e-6)
    assert vectors.any(axis=1).tolist() == [True, True, False, False]
    assert model.embed_boxes(image_paths[0], []).shape == model.embed([]).shape == (0, model.dim)
    with pytest.raises(InputError, match="uint8"):
        model.embed_boxes(np.ones((9, 9, 3)), [[0, 0, 5, 5]])
    with pytest.raises(InputError, match=r"\[N, 4\]"):
        model.embed_boxes(image_paths[0], [[0, 0, 5, 5, 0.9, 1]])


def test_boxmot_adapter_takes_bgr_and_never_gives_zeros(model, image_paths):
    with Image.open(image_paths[0]) as image:
        frame = np.asarray(image)[..., ::-1]
    features = BoxMOTReID(model).get_features(np.array([[0, 0, 96, 192], [200, 5, 210, 5]]), frame)
    assert np.allclose(features[0], model.embed(image_paths[0])[0], atol=1e-5)
    assert np.linalg.norm(features[1]) == pytest.approx(1)


def test_only_a_camera_of_the_same_source_gets_its_side_embedding(model, image_paths):
    known, unknown, unspecified = model.embed([image_paths[0]] * 3, camera=["gate", "roof", None])
    assert not np.allclose(known, unspecified, atol=1e-4)
    assert np.allclose(unknown, unspecified, atol=1e-6)
    assert np.allclose(
        model.embed(image_paths[0], camera="gate", source="elsewhere"), unspecified, atol=1e-6
    )
