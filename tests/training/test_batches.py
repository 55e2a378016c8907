import numpy as np
import pytest
import torch
from helpers import write_table
from hypothesis import given
from hypothesis import strategies as st

from reidkit.architecture import Architecture
from reidkit.data.reader import read_datasets
from reidkit.recipes.schema import TrainOptions
from reidkit.training.data.dataset import TrainingSet
from reidkit.training.data.sampler import iter_batches
from reidkit.training.data.table import build_training_table, list_cameras
from reidkit.training.data.transforms import apply_augmentation, sample_augmentation


@given(st.lists(st.integers(1, 40), min_size=2, max_size=12), st.integers(2, 12), st.integers(2, 5))
def test_every_batch_has_p_identities_of_k_images(sizes, identity_count, instances):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    identity_count = min(identity_count, len(sizes))
    batches = iter_batches(labels, identity_count, instances, seed=0)
    for _ in range(30):
        rows = next(batches)
        assert np.unique_counts(labels[rows]).counts.tolist() == [instances] * identity_count
        assert len(set(rows)) == sum(min(instances, sizes[label]) for label in set(labels[rows]))


def test_epoch_repeats_no_image():
    batches = iter_batches(np.repeat(np.arange(40), 8), 4, 4, seed=0)
    rows = np.concatenate([next(batches) for _ in range(19)])
    assert len(set(rows)) == len(rows)


def test_merged_datasets_share_no_identity_or_camera(tmp_path):
    text = "path,identity,camera\n1.jpg,1,c3\n2.jpg,2,c3\n"
    paths = [write_table(tmp_path / site / "data", text) for site in "ab"]
    table = build_training_table(read_datasets(paths))
    assert (table["label"].tolist(), len(list_cameras(table))) == ([0, 1, 2, 3], 2)


def make_rngs(count, seed=0):
    return [np.random.default_rng([seed, index]) for index in range(count)]


@given(st.integers(0, 99), st.integers(4, 40), st.integers(4, 40), st.integers(0, 60))
def test_batched_augmentation_equals_flip_pad_crop_erase(seed, height, width, pad):
    crops = np.random.default_rng(seed).integers(1, 256, (6, height, width, 3), np.uint8)
    parameters, noise = sample_augmentation(
        (height, width), TrainOptions(pad=pad), make_rngs(6, seed)
    )
    actual = apply_augmentation(*map(torch.from_numpy, (crops, parameters, noise)))
    for index, (flip, row_shift, column_shift, top, left, rows, columns) in enumerate(parameters):
        padded = np.pad(crops[index, :, :: -1 if flip else 1], [(pad, pad), (pad, pad), (0, 0)])
        expected = padded[pad + row_shift :, pad + column_shift :][:height, :width]
        box = np.s_[top : top + rows, left : left + columns]
        expected[box] = noise[index][box]
        assert np.array_equal(actual[index], expected)


def test_augmentation_statistics_follow_options():
    parameters, noise = sample_augmentation((128, 64), TrainOptions(erase=0.3), make_rngs(2000))
    areas = parameters[:, 5] * parameters[:, 6]
    assert parameters[:, 0].mean() == pytest.approx(0.5, abs=0.04)
    assert set(parameters[:, 1:3].flat) == set(range(-5, 6))  # 10 pixels at a height of 256.
    assert (areas > 0).mean() == pytest.approx(0.3, abs=0.04)
    assert 0.018 < areas[areas > 0].min() / (128 * 64) < 0.03
    assert 0.31 < areas.max() / (128 * 64) < 0.345
    assert noise.sum() / (3 * areas.sum()) == pytest.approx(127.5, abs=1)
    disabled = TrainOptions(flip=False, pad=0, erase=0)
    assert not sample_augmentation((128, 64), disabled, make_rngs(50))[0].any()


def test_cameras_are_hidden_at_requested_rate_only_in_training(dataset_csv):
    table = build_training_table(read_datasets(dataset_csv))
    architecture = Architecture(method="", backbone="", size=(16, 8), cameras=list_cameras(table))
    dataset = TrainingSet(table, architecture, TrainOptions(hide_camera=0.25), torch.device("cpu"))
    rows = np.zeros(400, int)
    is_hidden = dataset.load_batch(rows, (0, 0)).augment().side.amax(dim=1) < 1
    assert is_hidden.float().mean() == pytest.approx(0.25, abs=0.07)
    assert dataset.load_batch(rows, None).augment().side.amax(dim=1).min() == 1
