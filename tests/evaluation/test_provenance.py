"""A model's record of its training data, and what `eval` does with it."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import make_tiny_settings
from PIL import Image

import reidkit
from reidkit import InputError
from reidkit.checkpoints.config import Provenance
from reidkit.checkpoints.provenance import describe_training_data, find_trained_rows
from reidkit.data.reader import read_samples
from reidkit.data.samples import DatasetDefaults
from reidkit.data.synthetic import generate_dataset
from reidkit.evaluation.scoring import score_model


def record_training(samples, **options):
    table = samples.get_training_rows().assign(data=0)
    return describe_training_data([samples], table, **options)


def find_trained_identities(training, samples):
    provenance = Provenance(**record_training(training)["provenance"])
    return set(samples.table["identity"][find_trained_rows(provenance, samples)[0]])


def write_samples(rows, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows.to_csv(path, index=False)
    return read_samples(path)


def reencode_images(rows, directory):
    """Return `rows` with each image saved again elsewhere, so that no file's bytes match."""
    directory.mkdir(parents=True)
    paths = [str(directory / f"{index}.png") for index in range(len(rows))]
    for source, target in zip(rows["path"], paths, strict=True):
        Image.open(source).save(target)
    return rows.assign(path=paths)


@pytest.fixture(scope="module")
def samples(dataset_csv):
    return read_samples(dataset_csv)


@pytest.fixture(scope="module")
def rows(samples):
    return samples.table[["path", "identity", "camera"]]


@pytest.fixture(scope="module")
def trained_names(samples):
    return set(samples.get_training_rows()["identity"])


@pytest.fixture(scope="module")
def unrelated_csv(tmp_path_factory):
    """Other people, with the same numbers, cameras and file names."""
    return generate_dataset(tmp_path_factory.mktemp("unrelated"), 16, 4, seed=1)


def test_moved_and_renamed_images_are_recognised(samples, dataset_csv, trained_names, tmp_path):
    copy = shutil.copytree(dataset_csv.parent, tmp_path / "moved")
    table = pd.read_csv(copy / dataset_csv.name)
    renamed = write_samples(table.assign(identity="x" + table["identity"])[::8], copy / "new.csv")
    assert find_trained_identities(samples, renamed) == {f"x{name}" for name in trained_names}


def test_one_shared_image_links_the_numbering(samples, rows, tmp_path):
    first, second = (
        group for _, group in list(samples.get_training_rows().groupby("identity"))[:2]
    )
    table = pd.concat([first[:1], reencode_images(second[:1], tmp_path / "new")])[rows.columns]
    subset = write_samples(table, tmp_path / "subset.csv")
    assert find_trained_identities(samples, subset) == set(table["identity"])


def test_new_images_of_numbered_identities_are_recognised_by_appearance(rows, tmp_path):
    training = write_samples(rows[::2].assign(split="train"), tmp_path / "first/a.csv")
    later = write_samples(reencode_images(rows[1::2], tmp_path / "b"), tmp_path / "second/b.csv")
    assert find_trained_identities(training, later) == set(rows["identity"])


def test_unrelated_numbered_identities_are_not_confused(samples, unrelated_csv):
    assert find_trained_identities(samples, read_samples(unrelated_csv)) == set()


@pytest.mark.parametrize("evidence", ["name", "source", "directory"])
def test_new_images_are_recognised_without_appearance(rows, unrelated_csv, tmp_path, evidence):
    """The later images show other people here, so only `evidence` can link them."""
    first, later = rows[:16].assign(split="train"), read_samples(unrelated_csv).table[rows.columns]
    later, expected = later[4:12], {"person-002"}
    if evidence == "name":
        first = first.replace({"person-002": "Zoë"})
        later, expected = later.replace({"person-002": "ZOË"}), {"ZOË"}
    elif evidence == "source":
        first, later = first.assign(source="reserve"), later.assign(source="reserve")
    else:
        first = reencode_images(first, tmp_path / "images")
        copies = [shutil.copy(path, tmp_path / "images") for path in later["path"]]
        later = later.assign(path=copies)
    training = write_samples(first, tmp_path / "first/a.csv")
    assert find_trained_identities(training, write_samples(later, tmp_path / "b.csv")) == expected


def test_another_box_in_a_trained_image_is_not_trained(rows, tmp_path):
    table = pd.concat([rows[:1]] * 3).assign(
        identity=["Ada", "Bo", "Cy"], split=["train", "train", "test"], x1=0, x2=40, y1=[0, 30, 60]
    )
    boxes = write_samples(table.assign(y2=table["y1"] + 30), tmp_path / "boxes.csv")
    assert find_trained_identities(boxes, boxes) == {"Ada", "Bo"}


def test_benchmark_keeps_a_test_identity_that_duplicates_a_training_image(samples, trained_names):
    table = samples.table.copy()
    test_index = samples.select_rows("test").index[0]
    table.loc[test_index, "path"] = samples.get_training_rows()["path"].iloc[0]
    own_data = replace(samples, table=table)
    assert find_trained_identities(own_data, own_data) - trained_names == {
        table["identity"][test_index]
    }
    benchmark = replace(own_data, defaults=DatasetDefaults())
    assert find_trained_identities(benchmark, benchmark) == trained_names


def test_record_holds_no_name_or_path(run, dataset_csv):
    config = json.loads((run / "config.json").read_text())
    assert config["provenance"]["complete"]
    assert "person-" not in json.dumps(config)
    assert str(dataset_csv.parent) not in json.dumps(config)


def test_eval_leaves_out_and_counts_trained_identities(model, samples, rows, tmp_path):
    everything = write_samples(
        rows.assign(split="test", source=samples.table["source"]), tmp_path / "all.csv"
    )
    actual, expected = score_model(model, everything), score_model(model, samples)
    assert (actual["trained_identities"], expected["trained_identities"]) == (12, 0)
    assert (actual["queries"], actual["gallery"]) == (32, 32)
    assert actual["mAP"] == pytest.approx(expected["mAP"])


@pytest.mark.parametrize("identity_count", [3, 12])
def test_eval_refuses_a_subset_of_the_training_rows(cli, run, samples, tmp_path, identity_count):
    subset = samples.get_training_rows()[["path", "identity", "camera"]][: 8 * identity_count]
    write_samples(subset, tmp_path / "subset.csv")
    assert "leaves 0 to score" in cli("eval", run, tmp_path / "subset.csv", fails=True).err


def test_record_passes_through_init(run, samples, rows, unrelated_csv, tmp_path):
    settings = make_tiny_settings("partformer", train_steps=1)
    tuned = reidkit.load(
        reidkit.train(unrelated_csv, tmp_path / "tuned", "partformer", settings, init=run)
    )
    everything = write_samples(rows.assign(split="test"), tmp_path / "all.csv")
    assert score_model(tuned, everything)["trained_identities"] == 12
    for data in samples, everything:
        with pytest.raises(InputError, match="not multi-source"):
            score_model(tuned, data, "multi-source")
        with pytest.raises(InputError, match="not cross-domain"):
            score_model(tuned, data, "cross-domain")


def test_export_keeps_the_record(cli, run, model, tmp_path):
    cli("export", run, "--out", tmp_path / "model.onnx")
    assert model.config.provenance is not None
    assert reidkit.load(tmp_path / "model.onnx").config.provenance == model.config.provenance


def test_unrelated_data_is_cross_domain(model, unrelated_csv):
    result = score_model(model, read_samples(unrelated_csv), "cross-domain")
    assert (result["protocol"], result["trained_identities"]) == ("cross-domain", 0)


def test_record_is_partial_after_a_model_without_one(model, samples):
    released = model.config.model_copy(update={"provenance": None})
    options = [{}, {"init": model.config}, {"init": released}, {"init_unknown": True}]
    records = [record_training(samples, **option)["provenance"] for option in options]
    assert [record["complete"] for record in records] == [True, True, False, False]
    assert [len(record["records"]) for record in records] == [1, 1, 1, 1]


def test_model_without_a_record_is_said_to_have_none(cli, run, dataset_csv, tmp_path):
    path = shutil.copytree(run, tmp_path / "released") / "config.json"
    config = json.loads(path.read_text()) | {"format": 2}
    del config["provenance"]
    path.write_text(json.dumps(config))
    result = cli("eval", path.parent, dataset_csv, "--json")
    assert "no record of its training data" in result.err
    assert json.loads(result.out)["provenance"] == "none"
    assert json.loads(result.out)["trained_identities"] is None


def test_large_files_that_differ_only_in_the_middle_are_distinct(tmp_path):
    pixels = np.zeros((3, 300, 300, 3), np.uint8)
    pixels[:, 140:160] = np.array([1, 2, 3])[:, None, None, None]
    for index, frame in enumerate(pixels):
        Image.fromarray(frame).save(tmp_path / f"{index}.bmp")
    table = pd.DataFrame(
        {
            "path": ["0.bmp", "1.bmp", "2.bmp"],
            "identity": ["Ada", "Bo", "Cy"],
            "split": ["train", "train", "test"],
        }
    )
    frames = write_samples(table, tmp_path / "frames.csv")
    assert find_trained_identities(frames, frames) == {"Ada", "Bo"}
