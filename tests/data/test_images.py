import numpy as np
import pytest
from helpers import write_image
from PIL import Image

from reidkit import InputError
from reidkit.data import images
from reidkit.data.images import read_crop

SIZE = (48, 24)


@pytest.fixture
def upright(tmp_path):
    with Image.open(write_image(tmp_path / "upright.png")) as image:
        return image.copy()


def test_exif_orientation_is_applied(tmp_path, upright):
    tags = Image.Exif()
    tags[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone.png", exif=tags)
    with Image.open(tmp_path / "phone.png") as opened:
        for source in tmp_path / "phone.png", opened:
            assert np.array_equal(read_crop(source, SIZE), upright)
    assert np.array_equal(
        read_crop(tmp_path / "phone.png", (10, 5), [0, 30, 5, 40]), upright.crop((0, 30, 5, 40))
    )


@pytest.mark.parametrize(
    ("mode", "suffix"), [("L", "png"), ("P", "gif"), ("CMYK", "tif"), ("1", "bmp")]
)
def test_color_modes_are_converted_to_rgb(tmp_path, upright, mode, suffix):
    upright.convert(mode).save(tmp_path / f"a.{suffix}")
    assert np.array_equal(
        read_crop(tmp_path / f"a.{suffix}", SIZE), upright.convert(mode).convert("RGB")
    )


def test_sixteen_bits_are_scaled_not_clipped(tmp_path, upright):
    grey = np.asarray(upright.convert("L"))
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "16-bit.png")
    assert np.array_equal(read_crop(tmp_path / "16-bit.png", SIZE)[..., 1], grey)


def test_transparency_is_composited_over_white(tmp_path, upright):
    upright.putalpha(0)
    upright.save(tmp_path / "transparent.png")
    assert (read_crop(tmp_path / "transparent.png", SIZE) == 255).all()


def test_float_array_error_names_the_accepted_types():
    with pytest.raises(InputError, match="a path, a Pillow image or a uint8 RGB array"):
        read_crop(np.ones((8, 8, 3), np.float32), SIZE)


def test_truncated_jpeg_error_names_the_file(tmp_path):
    path = write_image(tmp_path / "truncated.jpg", size=(300, 300))
    path.write_bytes(path.read_bytes()[:1500])
    with pytest.raises(InputError, match=r"truncated\.jpg cannot be read"):
        read_crop(path, SIZE)


def test_image_above_max_pixels_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 10**6)
    with pytest.raises(InputError, match="limit of 1 megapixels"):
        read_crop(write_image(tmp_path / "large.png", size=(1001, 1000)), SIZE)
