import pandas as pd
import pytest
from helpers import write_image, write_table
from PIL import ExifTags, Image

from reidkit import InputError
from reidkit.data.exif import read_exif_time
from reidkit.data.reader import read_samples
from reidkit.evaluation.scoring import score_model
from reidkit.evaluation.validation import find_split_errors, validate_data

TIME = "2024:03:31 14:05:09"
EDIT_TIME = "2025:06:01 10:00:00"


def write_tagged_image(path, original=None, seed=None, byte_order=">", **tags):
    exif = Image.Exif()
    exif.endian = byte_order
    exif.update({ExifTags.Base[name]: value for name, value in tags.items()})
    if original:
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: original}
    with Image.open(write_image(path, seed)) as image:
        pixels = image.convert("RGB")
    pixels.save(path, exif=exif.tobytes())
    return path


def write_bursts(root, days):
    """Write a burst of two near-identical frames per identity and day."""
    for identity in range(8):
        for day in days:
            for frame in range(2):
                path = root / f"id{identity}/{day}-{frame}.jpg"
                write_tagged_image(path, f"2024:03:{day} 14:05:0{frame}", seed=[identity, day])


@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp", "avif"])
def test_capture_time_is_read_from_each_format(tmp_path, suffix, byte_order):
    path = write_tagged_image(tmp_path / f"a.{suffix}", TIME, None, byte_order, DateTime=EDIT_TIME)
    assert read_samples(path).table["time"][0] == pd.Timestamp(2024, 3, 31, 14, 5, 9)


def test_modification_time_is_used_unless_an_editor_set_it(tmp_path):
    assert read_exif_time(write_tagged_image(tmp_path / "a.jpg", DateTime=TIME)) == TIME
    edited = write_tagged_image(tmp_path / "b.jpg", DateTime=EDIT_TIME, Software="Editor")
    assert read_exif_time(edited) is None


def test_bursts_score_as_with_a_time_column(tmp_path, model):
    write_bursts(tmp_path / "images", days=(10, 20))
    paths = sorted(tmp_path.glob("images/*/*"))
    rows = [f"{path},{path.parent.name},2024-03-{path.name[:2]}\n" for path in paths]
    table = write_table(tmp_path, "path,identity,time\n" + "".join(rows))
    expected = score_model(model, read_samples(table))["mAP"]
    assert score_model(model, read_samples(tmp_path / "images"))["mAP"] == pytest.approx(expected)
    without_times = score_model(model, read_samples(tmp_path / "images", {"time": ""}))
    assert without_times["rank1"] == 1
    assert without_times["mAP"] > expected


def test_exif_fills_only_blank_times(tmp_path):
    for name in "1.jpg", "2.jpg":
        write_tagged_image(tmp_path / name, TIME)
    path = write_table(tmp_path, "path,time\n1.jpg,2020-05-06\n2.jpg,\n3.jpg,\nmissing.tif,\n")
    assert read_samples(path).table["time"].dt.year.fillna(0).tolist() == [2020, 2024, 0, 0]
    assert read_samples(path, {"time": ""}).table["time"].isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "0000:00:00 00:00:00",
        "    :  :     :  :  ",
        "1970:01:02 08:00:00",
        "1980:01:01 12:00:00",
        "2000:01:01 12:00:00",
        "2017:01:01 00:03:10",
        "2165:02:07 06:28:15",
    ],
)
def test_unset_clock_gives_no_time(tmp_path, text):
    write_tagged_image(tmp_path / "unset.jpg", text)
    write_tagged_image(tmp_path / "valid.jpg", "2017:01:01 09:30:00")
    samples = read_samples(tmp_path)
    assert samples.table["time"].isna().tolist() == [True, False]
    assert "unset camera clock" in samples.warnings[0]


def test_images_from_one_day_can_be_trained_on_but_not_scored(tmp_path, model):
    write_bursts(tmp_path, days=[10])
    assert find_split_errors(read_samples(tmp_path)) == []
    report = validate_data(tmp_path)
    assert report.errors == []
    assert any("day" in warning for warning in report.warnings)
    with pytest.raises(InputError, match="day"):
        score_model(model, read_samples(tmp_path))


def test_corrupt_exif_never_raises(tmp_path):
    content = write_tagged_image(path := tmp_path / "a.jpg", TIME).read_bytes()
    for offset in range(content.index(TIME.encode()) + 4):
        for corrupt in content[:offset], content[:offset] + b"\xff" + content[offset + 1 :]:
            path.write_bytes(corrupt)
            assert isinstance(read_exif_time(str(path)), str | None)
