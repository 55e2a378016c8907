import os
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import write_image, write_table

from reidkit.data.reader import read_samples

CUSTOM_TABLE = """Directory,File,ID,camera,Group,Taken,,
a,1.jpg,Nan,gate,G1,03-07-2014,x,y
b,2.jpg,007,hall,G1,04-07-2014,,
"""
COLUMNS = {"path": "Directory+File", "identity": "ID", "group": "", "time": "Taken@%d-%m-%Y"}
COLUMN_OPTIONS = [part for item in COLUMNS.items() for part in ("--column", "=".join(item))]


@pytest.fixture
def site(tmp_path):
    for name in "a/1.jpg", "b/2.jpg":
        write_image(tmp_path / "project/site" / name)
    (tmp_path / "project/site/photos.csv").write_text(CUSTOM_TABLE)
    return tmp_path / "project/site"


def assert_same_rows(actual, expected):
    pd.testing.assert_frame_equal(
        actual.table.drop(columns="row"), expected.table.drop(columns="row")
    )


def test_embed_output_reads_like_its_input_from_anywhere(run, site, tmp_path, cli, monkeypatch):
    monkeypatch.chdir(site.parent)
    cli("embed", run, "site/photos.csv", "--out", "out/v.parquet", *COLUMN_OPTIONS)
    monkeypatch.chdir(tmp_path)
    expected = read_samples(site / "photos.csv", COLUMNS)
    for path in "project/out/v.parquet", shutil.copy("project/out/v.parquet", "copy.parquet"):
        assert_same_rows(actual := read_samples(path), expected)
        pd.testing.assert_frame_equal(actual.sheet, expected.sheet)
    assert read_samples("copy.parquet", {"identity": "Group"}).table["identity"][0] == "G1"
    site.parent.rename("moved")
    paths = read_samples("moved/out/v.parquet").table["path"].tolist()
    assert paths == [str(tmp_path / "moved/site" / name) for name in ("a/1.jpg", "b/2.jpg")]


def test_embed_output_of_a_directory_keeps_its_source(run, site, tmp_path, cli):
    cli("embed", run, site, "--out", tmp_path / "v.parquet")
    assert_same_rows(read_samples(tmp_path / "v.parquet"), read_samples(site))


@pytest.mark.parametrize("name", ["project/site/clusters.csv", "out/clusters.xlsx"])
def test_cluster_output_gives_the_image_paths(run, site, tmp_path, cli, name):
    options = ["--out", tmp_path / name, "--threshold", 0.5, *COLUMN_OPTIONS]
    cli("cluster", run, site / "photos.csv", *options)
    samples = read_samples(tmp_path / name, COLUMNS)
    assert samples.table["path"].tolist() == [str(site / "a/1.jpg"), str(site / "b/2.jpg")]
    assert ("base_directory" in samples.sheet) == name.startswith("out")


def test_embed_keeps_the_row_of_an_unreadable_image(run, model, tmp_path, cli):
    data = write_table(tmp_path, "path,note\n1.jpg,a\ntruncated.jpg,b\n3.jpg,c\n")
    path = write_image(tmp_path / "truncated.jpg", size=(300, 300))
    path.write_bytes(path.read_bytes()[:1500])
    result = cli("embed", run, data, "--out", tmp_path / "v.parquet", fails=True)
    assert "truncated.jpg (row 3)" in result.err
    rows = pd.read_parquet(tmp_path / "v.parquet")
    assert rows["note"].tolist() == ["a", "b", "c"]
    assert rows["vector"].isna().tolist() == [False, True, False]
    assert np.allclose(rows["vector"][2], model.embed(tmp_path / "3.jpg")[0], atol=1e-5)


def test_embed_ignores_rank_without_a_launcher(run, site, tmp_path):
    command = [sys.executable, "-m", "reidkit", "embed", run, site, "--out", tmp_path / "v.parquet"]
    environment = os.environ | {"RANK": "1", "WORLD_SIZE": "2"}
    environment.pop("MASTER_ADDR", None)
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "2 vectors" in result.stdout
    assert pd.read_parquet(tmp_path / "v.parquet")["vector"].count() == 2
