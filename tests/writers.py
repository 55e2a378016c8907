"""Gallery writers that tests run in subprocesses."""

import itertools
import os
import signal

import reidkit
from reidkit.gallery import embedding


def add_each(path, identity, images):
    gallery = reidkit.Gallery(path)
    for image in images:
        gallery.add(image, identity)


def add_and_kill(path, images, identity, chunk_size, chunk_count):
    """Add `images`, and kill this process when `chunk_count` chunks have been embedded."""
    gallery, chunk_indices = reidkit.Gallery(path), itertools.count()
    embed_crops, embedding.CHUNK_SIZE = gallery.model.embed_crops, chunk_size

    def embed_or_kill(crops, sides):
        if next(chunk_indices) == chunk_count:
            os.kill(os.getpid(), signal.SIGKILL)
        return embed_crops(crops, sides)

    gallery.model.embed_crops = embed_or_kill
    gallery.add(images, identity)


def write_until_killed(path, log_path, image, models, first_index):
    """Log each operation before it starts, and "done" when it has returned."""
    gallery = reidkit.Gallery(path)
    gallery.model.embed(image)
    with log_path.open("a", buffering=1) as log:
        for index in itertools.count(first_index):
            boxes = [[0, 0, 20 + offset, 1000 + index] for offset in range(5)]
            for arguments, options in [
                (("add", [image] * 3, f"a{index}"), {"boxes": boxes[:3]}),
                (("add", [image] * 2, f"b{index}"), {"boxes": boxes[3:]}),
                (("rename", f"a{index}", f"c{index}"), {}),
                (("forget", f"b{index}"), {}),
                (("reembed", models[index % 2]), {}),
            ]:
                print(*(len(a) if isinstance(a, list) else a for a in arguments), file=log)
                getattr(gallery, arguments[0])(*arguments[1:], **options)
                print("done", file=log)
