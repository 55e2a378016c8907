"""The HTTP routes, compared with the library."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from helpers import ROOT, make_tiny_settings
from PIL import Image
from starlette.testclient import TestClient

import reidkit
from reidkit.data.reader import read_samples
from reidkit.server.api import create_app


def post_images(client, route, *paths, **fields):
    files = [("images", (path.name, path.read_bytes())) for path in paths]
    return client.post(f"/api/{route}", files=files, data=fields)


def create_test_client(gallery):
    return TestClient(create_app(gallery, None), base_url="http://localhost")


def get_image_size(response):
    return Image.open(BytesIO(response.content)).size


def test_embed_matches_library(client, model, image_paths):
    vectors = post_images(client, "embed", *image_paths[:2], camera="hall").json()["vectors"]
    assert np.allclose(vectors, model.embed(image_paths[:2], "hall"), atol=1e-5)
    vectors = post_images(client, "embed", image_paths[0], box="[5, 5, 60, 100]").json()["vectors"]
    assert np.allclose(vectors, model.embed_boxes(image_paths[0], [[5, 5, 60, 100]]), atol=1e-5)


def test_add_search_rename_identify_and_forget(client, image_paths):
    image = image_paths[30]
    response = post_images(client, "add", image, identity="Di", camera="gate", time="2024-03-31")
    assert response.json()["ids"] == [9]
    (matches,) = post_images(client, "search", image_paths[0], cameras=["gate"]).json()
    assert [(match["id"], match["time"]) for match in matches] == [(9, "2024-03-31T00:00:00")]
    assert client.post("/api/rename", json={"old": "Di", "new": "=1+1"}).json() == {"ids": [9]}
    assert "'=1+1" in client.get("/api/table.csv").text
    (decision,) = post_images(client, "identify", image).json()
    assert (decision["identity"], decision["best"]["identity"]) == (None, "=1+1")
    assert client.post("/api/forget", json={"identities": ["=1+1"]}).json() == {"erased": 1}


def test_source_disambiguates_camera_in_every_upload_route(dataset_csv, image_paths, tmp_path):
    rows = read_samples(dataset_csv).table[["path", "identity", "camera"]].head(32)
    rows = rows.assign(source=["north"] * 16 + ["south"] * 16, split="train")
    rows.to_csv(tmp_path / "sources.csv", index=False)
    settings = make_tiny_settings("baseline", model_side_weight=30)
    run = reidkit.train(tmp_path / "sources.csv", tmp_path / "run", "baseline", settings)
    gallery = reidkit.Gallery(tmp_path / "sources.gallery", run)
    client, image = create_test_client(gallery), image_paths[0]

    for route in "embed", "add", "search", "identify":
        response = post_images(client, route, image, camera="hall")
        assert response.status_code == 400
        assert "source" in response.json()["detail"]

    south, north = ({"camera": "hall", "source": source} for source in ("south", "north"))
    expected = gallery.model.embed(image, **south)
    assert np.allclose(post_images(client, "embed", image, **south).json()["vectors"], expected)
    (row_id,) = post_images(client, "add", image, identity="Ada", **south).json()["ids"]
    assert gallery.table()["source"].tolist() == ["south"]
    assert client.get("/api/threshold", params={"row_id": row_id}).status_code == 200
    north_score = (gallery.model.embed(image, **north) @ expected.T).item()
    assert north_score < 0.99
    for fields, score in (south, 1), (north, north_score):
        ((match,),) = post_images(client, "search", image, **fields).json()
        (decision,) = post_images(client, "identify", image, **fields).json()
        assert [match["score"], decision["score"]] == pytest.approx([score] * 2, abs=1e-3)


@pytest.mark.parametrize("name", ["Nan", "Na"])
def test_name_resembling_missing_value_is_stored(client, gallery, image_paths, name):
    post_images(client, "add", image_paths[30], identity=name)
    client.post("/api/label", json={"pictures": [0], "identity": name})
    client.post("/api/rename", json={"old": "Bo", "new": name, "merge": True})
    rows = client.get("/api/pictures", params={"identity": name}).json()
    assert [(row["id"], row["identity"]) for row in rows] == [(i, name) for i in (0, 3, 4, 5, 9)]
    assert client.get("/api/identities").json()["unlabelled"] == 0


def test_add_skips_and_counts_duplicates(client, gallery, image_paths):
    (unlabelled_id,) = gallery.add(image_paths[3])
    images = image_paths[0], image_paths[3], image_paths[4]
    assert post_images(client, "add", *images, identity="Ada").json() == {
        "ids": [0, unlabelled_id, 10],
        "outcomes": ["skipped", "labelled", "added"],
        "added": 1,
        "labelled": 1,
        "skipped": 1,
    }
    assert post_images(client, "add", *images, identity="Ada").json()["skipped"] == 3
    assert len(gallery.table("Ada")) == 5
    assert post_images(client, "add", image_paths[0], box="[0, 0, 50, 90]").json()["added"] == 1


def test_add_of_duplicate_with_other_identity_conflicts(client, gallery, image_paths):
    response = post_images(client, "add", image_paths[30], image_paths[0], identity="Bo")
    assert response.status_code == 409
    assert "Ada" in response.json()["detail"]
    assert (len(gallery), len(gallery.table("Ada"))) == (9, 3)


@pytest.mark.parametrize("value", ["0000-01-01", "0000-01-01T00:00:00", "2024-02-30", "whenever"])
def test_invalid_time_is_rejected(client, gallery, image_paths, value):
    assert post_images(client, "add", image_paths[30], time=value).status_code == 400
    for bound in "since", "until":
        assert post_images(client, "search", image_paths[0], **{bound: value}).status_code == 400
    assert len(gallery) == 9


def test_forget_removes_single_rows_atomically(client, gallery):
    assert client.post("/api/forget", json={"pictures": [0, 99]}).status_code == 400
    assert client.post("/api/forget", json={"pictures": [1, 4]}).json() == {"erased": 2}
    assert gallery.table()["id"].tolist() == [0, 2, 3, 5, 6, 7, 8]
    for path in "pictures/1/crop", "pictures/1/thumbnail", "threshold?row_id=1":
        assert client.get(f"/api/{path}").status_code == 400


def test_rows_are_paginated(client, gallery, image_paths):
    gallery.add(image_paths[30:34])
    rows = client.get("/api/pictures", params={"after": 9, "limit": 2}).json()
    assert [row["id"] for row in rows] == [10, 11]


def test_thumbnail_keeps_aspect_ratio(client, gallery, image_paths):
    post_images(client, "add", image_paths[30], box="[0, 0, 90, 30]")
    assert get_image_size(client.get("/api/pictures/9/thumbnail")) == (90, 30)
    assert get_image_size(client.get("/api/pictures/9/crop")) == gallery.model.size[::-1]
    (vector_row_id,) = gallery.add(gallery.model.embed(image_paths[31]))
    assert client.get(f"/api/pictures/{vector_row_id}/thumbnail").status_code == 204


def test_thumbnail_of_migrated_row_falls_back_to_crop(tmp_path):
    gallery = reidkit.Gallery(shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "old"))
    response = create_test_client(gallery).get("/api/pictures/0/thumbnail")
    assert response.headers["content-type"] == "image/jpeg"
    assert get_image_size(response) == gallery.model.size[::-1]


def test_threshold_follows_query_camera(client, gallery, dataset_csv, image_paths):
    (row_id,) = gallery.add(image_paths[30], cameras="gate")
    gallery.calibrate(dataset_csv, false_matches=0.5)
    without_camera, with_camera = gallery.threshold(), gallery.threshold("gate")
    assert abs(without_camera - with_camera) > 0

    paths = "identities", "threshold", "threshold?row_id=0", f"threshold?row_id={row_id}"
    thresholds = [client.get(f"/api/{path}").json()["threshold"] for path in paths]
    assert thresholds == [without_camera] * 3 + [with_camera]

    def get_identify_threshold(fields):
        return post_images(client, "identify", image_paths[31], **fields).json()[0]["threshold"]

    with ThreadPoolExecutor(12) as pool:  # Concurrent, so that batching could mix the two kinds.
        thresholds = list(pool.map(get_identify_threshold, [{}, {"camera": "gate"}] * 6))
    assert thresholds == [without_camera, with_camera] * 6


def test_identity_forgotten_by_other_process_leaves_search(client, gallery, image_paths):
    def search_identities():
        (matches,) = post_images(client, "search", image_paths[0]).json()
        return {match["identity"] for match in matches}

    assert search_identities() == {"Ada", "Bo", "Cy"}
    command = [sys.executable, "-m", "reidkit", "gallery", "forget", gallery.path, "Ada"]
    subprocess.run(command, check=True)
    assert search_identities() == {"Bo", "Cy"}


def test_concurrent_requests_share_batches(client, model, image_paths, monkeypatch):
    expected, batch_sizes, embed_crops = model.embed(image_paths[:16]), [], model.embed_crops

    def embed_slowly(crops, sides):
        batch_sizes.append(len(crops))
        time.sleep(0.3)
        return embed_crops(crops, sides)

    monkeypatch.setattr(model, "embed_crops", embed_slowly)
    with ThreadPoolExecutor(16) as pool:
        responses = pool.map(lambda path: post_images(client, "embed", path), image_paths[:16])
    actual = [response.json()["vectors"][0] for response in responses]
    assert np.allclose(actual, expected, atol=1e-5)
    assert max(batch_sizes) > 1


def test_invalid_request_is_rejected(client, gallery, image_paths, tmp_path):
    (corrupt_path := tmp_path / "corrupt.jpg").write_bytes(b"not a JPEG")
    response = post_images(client, "add", image_paths[30], corrupt_path)
    assert (response.status_code, len(gallery)) == (400, 9)
    assert "corrupt.jpg" in response.json()["detail"]
    assert client.post("/api/embed", data={"images": str(image_paths[0])}).status_code == 422
    for box in "[1, 2]", "[500, 0, 600, 9]":
        assert post_images(client, "search", image_paths[0], box=box).status_code == 400
    assert "at most 64" in post_images(client, "embed", *image_paths[:65]).json()["detail"]
    assert client.get("/%2e%2e/api.py").status_code == 404
