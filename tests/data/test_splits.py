import shutil
from pathlib import Path

import pytest
from helpers import write_image, write_table
from hypothesis import given
from hypothesis import strategies as st

from reidkit.data.reader import read_samples
from reidkit.data.samples import Samples, make_sample_table
from reidkit.data.splits import assign_splits
from reidkit.evaluation.protocols import build_image_task
from reidkit.evaluation.scoring import score_model
from reidkit.evaluation.validation import validate_data


def assign_identity_splits(identities):
    rows = make_sample_table(
        {"identity": identities, "path": [f"{n}.jpg" for n in range(len(identities))]}
    )
    return assign_splits(Samples(rows, Path(), "table")).table


@given(st.lists(st.integers(0, 12).map(str), min_size=1, max_size=60), st.randoms())
def test_splits_are_disjoint_and_independent_of_row_order(identities, random):
    splits = assign_identity_splits(identities).groupby("identity")["split"].agg(set)
    assert (splits.map(len) == 1).all()
    assert len(splits) < 4 or min((splits == {"test"}).sum(), (splits == {"train"}).sum()) >= 2
    random.shuffle(identities)
    assert assign_identity_splits(identities).groupby("identity")["split"].agg(set).equals(splits)


def get_first_query_matches(path):
    samples = read_samples(path)
    indices, is_counted = build_image_task(samples, samples.protocols[0]).truth.get_positives(0)
    return indices[is_counted].tolist()


def test_query_excludes_itself_its_group_its_day_and_its_duplicate(tmp_path):
    shutil.copy(write_image(tmp_path / "0.jpg"), tmp_path / "3.jpg")
    text = """path,identity,split,group,time
0.jpg,A,test,x,2024-01-01 08:00
1.jpg,A,test,x,2024-01-02 08:00
2.jpg,A,test,y,2024-01-01 23:00
3.jpg,A,test,z,2024-01-03 08:00
4.jpg,A,test,,
"""
    assert get_first_query_matches(write_table(tmp_path, text)) == [4]


def test_standard_protocol_excludes_the_camera_and_keeps_the_day(tmp_path):
    rows = "".join(f"{n}.jpg,A,test,{camera},2024-01-01\n" for n, camera in enumerate("aab"))
    assert get_first_query_matches(
        write_table(tmp_path, "path,identity,split,camera,time\n" + rows)
    ) == [2]


@pytest.mark.parametrize("camera", ["", "gate"])
def test_no_camera_or_one_gives_the_camera_free_protocol(tmp_path, model, camera):
    rows = "".join(f"{n}.jpg,id{n % 8},{camera}\n" for n in range(24))
    result = score_model(
        model, read_samples(write_table(tmp_path, "path,identity,camera\n" + rows))
    )
    assert (result["protocol"], result["split"], result["queries"]) == ("camera-free", "seeded", 6)


def test_check_names_a_box_outside_its_image(tmp_path):
    report = validate_data(
        write_table(tmp_path, "path,x1,y1,x2,y2\n1.jpg,20,0,90,9\n1.jpg,30,0,90,9\n1.jpg,,,,\n")
    )
    assert len(report.errors) == 1
    assert "1.jpg (row 3) is 24×48, and its box covers none of it" in report.errors[0]


def test_check_reports_every_kind_of_problem(tmp_path):
    shutil.copy(write_image(tmp_path / "1.jpg"), tmp_path / "copy.jpg")
    (tmp_path / "bad.jpg").write_bytes(b"not an image")
    text = """path,identity,split
1.jpg,Ada,train
2.jpg,Ada,query
3.jpg,Ada,gallery
copy.jpg,Bo,gallery
bad.jpg,NA,gallery
missing.tif,ada,trian
"""
    report = validate_data(write_table(tmp_path, text))
    for expected in (
        "row 7: split",
        "bad.jpg (row 6) is not an image",
        "missing.tif (row 7) does not exist",
    ):
        assert any(expected in error for error in report.errors), expected
    for expected in (
        "1 images are unlabelled",
        "one image: Bo",
        "into the test: Ada",
        "letter case",
        "copy.jpg (row 5). They have different",
    ):
        assert any(expected in warning for warning in report.warnings), expected
