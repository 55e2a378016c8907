"""Re-identification across two cameras, on generated frames.

    make demo
    .venv/bin/python examples/two_cameras.py reidkit-demo/model

The gate camera enrols three people. The hall camera then sees them again, with an impostor.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import reidkit
from reidkit.data.synthetic import HEIGHT, WIDTH, generate_dataset, generate_person, render_person

rng = np.random.default_rng(1)


def detect_people(numbers, camera):
    """Return a frame (BGR, as OpenCV gives it) and its boxes, in place of a video detector."""
    frame = np.hstack([render_person(generate_person(number), camera, rng) for number in numbers])
    boxes = [[index * WIDTH, 0, (index + 1) * WIDTH, HEIGHT] for index in range(len(numbers))]
    return frame[..., ::-1], boxes


with TemporaryDirectory() as directory:
    model = reidkit.load(sys.argv[1])
    gallery = reidkit.Gallery(Path(directory, "site.gallery"), model)
    for _ in range(4):  # Several frames of each track.
        frame, boxes = detect_people([901, 902, 903], "gate")
        vectors = model.embed_boxes(frame, boxes, color="bgr")
        gallery.add(vectors, identities=["901", "902", "903"], cameras="gate")

    # Labelled images of other people set the threshold: at most 5% of impostors get a name.
    others = generate_dataset(Path(directory, "others"), 160, 1, seed=1)
    gallery.calibrate(others, false_matches=0.05)

    numbers = [903, 901, 902, 904]
    frame, boxes = detect_people(numbers, "hall")
    decisions = gallery.identify(model.embed_boxes(frame, boxes, color="bgr"))
    for number, decision in zip(numbers, decisions, strict=True):
        print(
            f"Person {number} is identified as {decision.identity} "
            f"(closest {decision.best.identity}, score {decision.score:.2f}, "
            f"threshold {decision.threshold:.2f})"
        )
