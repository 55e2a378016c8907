"""Synthetic pedestrians under cameras with different lighting, for the demo, tests and docs."""

import colorsys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw

from reidkit.data.images import Size, read_crop
from reidkit.data.spreadsheets import write_sheet

type Color = tuple[int, ...]

WIDTH, HEIGHT = 96, 192
SKIN_COLORS = [(244, 208, 177), (214, 165, 122), (160, 110, 74), (104, 68, 46)]
HAIR_COLORS = [(28, 24, 22), (92, 58, 32), (206, 170, 92), (150, 62, 30), (190, 190, 190)]
CAMERAS = {  # Wall color, ground color, RGB gains.
    "gate": ((176, 190, 204), (128, 130, 134), (0.95, 1.0, 1.08)),
    "hall": ((222, 208, 182), (166, 134, 100), (1.08, 1.0, 0.88)),
    "park": ((140, 172, 128), (188, 178, 150), (0.96, 1.04, 0.94)),
    "stairs": ((104, 106, 120), (76, 76, 84), (0.8, 0.8, 0.86)),
}


@dataclass(frozen=True)
class Person:
    skin: Color
    hair: Color
    top: Color
    trim: Color
    legs: Color
    bag: Color | None
    pattern: int
    has_shorts: bool


def generate_person(seed: int) -> Person:
    rng = np.random.default_rng([7, seed])

    def sample_color() -> Color:
        hsv = rng.random(), rng.uniform(0.25, 0.9), rng.uniform(0.3, 0.95)
        return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb(*hsv))

    skin = SKIN_COLORS[rng.integers(len(SKIN_COLORS))]
    hair = HAIR_COLORS[rng.integers(len(HAIR_COLORS))]
    bag = sample_color() if rng.random() < 0.4 else None
    top, trim, legs = sample_color(), sample_color(), sample_color()
    return Person(skin, hair, top, trim, legs, bag, int(rng.integers(4)), rng.random() < 0.3)


def render_person(person: Person, camera: str, rng: np.random.Generator) -> Image.Image:
    """Return a `WIDTH` × `HEIGHT` image of `person` in a random pose."""
    wall_color, ground_color, gains = CAMERAS[camera]
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), wall_color)  # Supersampled by 2.
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, rng.uniform(230, 310), 2 * WIDTH, 2 * HEIGHT), ground_color)
    scale, direction = rng.uniform(1.65, 1.95), rng.choice([-1, 1])
    origin_x, origin_y = WIDTH + rng.uniform(-14, 14), rng.uniform(6, 26)

    def transform_points(*coordinates: float) -> list[tuple[float, float]]:
        points = zip(coordinates[::2], coordinates[1::2], strict=True)
        return [(origin_x + direction * scale * x, origin_y + scale * y) for x, y in points]

    def draw_capsule(color: Color, width: float, *coordinates: float) -> None:
        points = transform_points(*coordinates)
        draw.line(points, color, round(width * scale))
        for point in points:
            draw.circle(point, width * scale / 2 - 0.5, color)

    for side in -1, 1:
        foot_x, hand_x = side * rng.uniform(6, 20), side * rng.uniform(24, 33)
        shin_color = person.skin if person.has_shorts else person.legs
        draw_capsule(shin_color, 14, side * 9, 100, foot_x, 172)
        draw_capsule(person.legs, 17, side * 9, 100, (side * 9 + foot_x) / 2, 132)
        draw_capsule((40, 38, 42), 10, foot_x - 2, 178, foot_x + 7, 178)
        draw_capsule(person.skin, 8, side * 21, 44, hand_x, 98)
        draw_capsule(person.top, 11, side * 20, 42, (side * 21 + hand_x) / 2, 72)
    draw.polygon(transform_points(-20, 35, 20, 35, 18, 102, -18, 102), person.top)
    patterns = [[], [(-19, y, 19, y) for y in (50, 68, 86)], [(0, 36, 0, 101)], [(-8, 60, 8, 60)]]
    stripe_width = round((16 if person.pattern == 3 else 7) * scale)
    for stripe in patterns[person.pattern]:
        draw.line(transform_points(*stripe), person.trim, stripe_width)
    if person.bag:
        draw_capsule(person.bag, 3, -15, 37, 22, 92)
        draw_capsule(person.bag, 18, 25, 92, 25, 104)
    draw_capsule(person.hair, 28, 0, 15, 0, 17)
    draw_capsule(person.skin, 22, 3, 21, 3, 23)

    pixels = np.asarray(image.reduce(2)) * np.multiply(gains, rng.uniform(0.88, 1.1))
    pixels += rng.normal(0, 4, (HEIGHT, WIDTH, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def generate_crops(count: int, size: Size) -> np.ndarray:
    """Return one crop each of `count` identities: uint8 [count, height, width, 3]."""
    rng, cameras = np.random.default_rng(0), list(CAMERAS)
    images = (
        render_person(generate_person(index), cameras[index % len(cameras)], rng)
        for index in range(count)
    )
    return np.stack([read_crop(image, size) for image in images])


def generate_dataset(
    directory: Path, identity_count: int = 160, images_per_identity: int = 12, seed: int = 0
) -> Path:
    """Write the images and their table to `directory`, and return the table's path."""
    rng, cameras, rows = np.random.default_rng(seed), list(CAMERAS), []
    for index in range(identity_count):
        name, person = f"person-{index + 1:03}", generate_person(seed * 1_000_000 + index)
        (directory / "pictures" / name).mkdir(parents=True)
        for image_index in range(images_per_identity):
            camera = cameras[image_index % len(cameras)]
            path = f"pictures/{name}/{index + 1:03}-{camera}-{image_index + 1:02}.jpg"
            render_person(person, camera, rng).save(directory / path, quality=90)
            rows.append((path, name, camera))
    table_path = directory / "photos.csv"
    write_sheet(pd.DataFrame(rows, columns=["path", "identity", "camera"]), table_path)
    return table_path
