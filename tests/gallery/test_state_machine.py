"""Random sequences of operations on a gallery, against a dict."""

import shutil
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from galleries import (
    SMALL_MODELS,
    find_traces,
    get_names,
    make_images,
    read_tree,
    snapshot_each_step,
)
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import reidkit
from reidkit import Gallery, InputError
from reidkit.gallery import index

IMAGES = make_images(10)
NAMES = ["<Ada>", "<Bo>", "<Zoë>"]
FOREIGN_FILES = ["table-backup.xlsx", "model-0123456789ab/config.json", ".draft-0123abcd.json"]

names = st.sampled_from(NAMES)
batches = st.lists(st.tuples(st.integers(0, len(IMAGES) - 1), st.none() | names), max_size=6)
selections = st.lists(st.integers(0, 20), min_size=1, max_size=3)
kill_points = st.none() | st.integers(0, 100)


@cache
def load_model(model_index):
    return reidkit.load(SMALL_MODELS[model_index])


@dataclass(frozen=True)
class Expected:
    """`rows` maps an id to an index into `IMAGES` and a name."""

    rows: dict
    next_id: int = 0
    model_index: int = 0

    def get_names(self):
        return [name for _, name in self.rows.values()]

    def find_ids(self, name):
        return [row_id for row_id, (_, row_name) in self.rows.items() if row_name == name]

    def select_ids(self, selection):
        ids = list(self.rows) or [self.next_id]
        return [ids[position % len(ids)] for position in selection]

    # Each operation returns the next state, or None if it must be refused.

    def add(self, batch):
        rows, next_id = dict(self.rows), self.next_id
        for image, name in batch:
            row_id = next((row_id for row_id in rows if rows[row_id][0] == image), next_id)
            stored_name = rows.get(row_id, (image, None))[1]
            if name and stored_name and (image, stored_name) not in batch:
                return None
            rows[row_id], next_id = (image, stored_name or name), max(next_id, row_id + 1)
        return replace(self, rows=rows, next_id=next_id)

    def label(self, ids, name):
        if not ids or not set(ids) <= set(self.rows):
            return None
        return replace(self, rows=self.rows | {i: (self.rows[i][0], name) for i in ids})

    def remove(self, ids):
        if not ids or not set(ids) <= set(self.rows):
            return None
        return replace(self, rows={i: row for i, row in self.rows.items() if i not in ids})


class GalleryMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = TemporaryDirectory()
        self.path = Path(self.temporary.name, "gallery")
        self.gallery, self.reader = Gallery(self.path, load_model(0)), Gallery(self.path)
        self.expected, self.last_batch, self.image_traces = Expected({}), [], {}
        for name in FOREIGN_FILES:
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_text(name)

    def teardown(self):
        self.temporary.cleanup()

    def run(self, operation, expected, kill_point):
        """Apply `operation`. After a kill, the gallery must be in the old state or the new."""
        if expected is None:
            with pytest.raises(InputError):
                operation()
            return
        if kill_point is None:
            operation()
        else:
            with TemporaryDirectory() as directory:
                if snapshots := snapshot_each_step(self.path, Path(directory), operation):
                    shutil.rmtree(self.path)
                    shutil.move(snapshots[kill_point % len(snapshots)], self.path)
            self.reopen()
            if not self.has_state(expected):
                return
        self.expected = expected

    def has_state(self, expected):
        return (
            self.gallery.table()["id"].tolist() == list(expected.rows)
            and get_names(self.gallery) == expected.get_names()
            and self.gallery.store.read_state().fingerprint
            == load_model(expected.model_index).fingerprint
        )

    @initialize(batch=batches)
    def fill(self, batch):
        self.add(list(dict(batch).items()), None)

    @rule(batch=batches, kill_point=kill_points)
    def add(self, batch, kill_point):
        images = [IMAGES[image] for image, _ in batch]
        columns = {"notes": [f"<note {image}>" for image, _ in batch]}
        self.last_batch = batch
        self.run(
            lambda: self.gallery.add(images, [name for _, name in batch], columns=columns),
            self.expected.add(batch),
            kill_point,
        )

    @rule()
    def add_again(self):
        self.add(self.last_batch, None)

    @rule(selection=selections, name=st.none() | names, kill_point=kill_points)
    def label(self, selection, name, kill_point):
        ids = self.expected.select_ids(selection)
        self.run(lambda: self.gallery.label(ids, name), self.expected.label(ids, name), kill_point)

    @rule(old=names, new=names, merge=st.booleans(), kill_point=kill_points)
    def rename(self, old, new, merge, kill_point):
        is_refused = old != new and not merge and self.expected.find_ids(new)
        expected = None if is_refused else self.expected.label(self.expected.find_ids(old), new)
        self.run(lambda: self.gallery.rename(old, new, merge), expected, kill_point)

    @rule(selection=selections, kill_point=kill_points)
    def remove(self, selection, kill_point):
        ids = self.expected.select_ids(selection)
        self.run(lambda: self.gallery.remove(ids), self.expected.remove(ids), kill_point)

    @rule(name=names, kill_point=kill_points)
    def forget(self, name, kill_point):
        expected = self.expected.remove(self.expected.find_ids(name))
        self.run(lambda: self.gallery.forget(name), expected, kill_point)
        if self.expected is expected:
            assert find_traces(self.path, [name.encode()]) == []

    @rule(model_index=st.integers(0, 1), kill_point=kill_points)
    def reembed(self, model_index, kill_point):
        expected = replace(self.expected, model_index=model_index)
        self.run(lambda: self.gallery.reembed(load_model(model_index)), expected, kill_point)

    @rule()
    def reopen(self):
        self.gallery = Gallery(self.path)

    @invariant()
    def rows_match(self):
        assert self.has_state(self.expected)
        assert len(self.reader) == len(self.expected.rows)

    @invariant()
    def search_matches_stored_crops(self):
        model, rows = load_model(self.expected.model_index), self.expected.rows
        query = model.embed(IMAGES[0])[0]
        scores = model.embed([self.reader.crop(row_id) for row_id in rows]) @ query
        matches = self.reader.pinned_to(model).search(query, top=len(IMAGES))[0]
        actual = {match.id: (match.identity, match.score) for match in matches}
        assert actual == {
            row_id: (name, pytest.approx(score, abs=1e-5))
            for (row_id, (_, name)), score in zip(rows.items(), scores, strict=True)
        }

    @invariant()
    def only_live_rows_and_foreign_files_remain(self):
        for row_id, (image, _) in self.expected.rows.items():
            self.image_traces[image] = [
                f"<note {image}>".encode(),
                self.reader.crop(row_id)[100:132],
                self.reader.thumbnail(row_id)[-32:],
            ]
        absent = set(self.image_traces) - {image for image, _ in self.expected.rows.values()}
        traces = [trace for image in absent for trace in self.image_traces[image]]
        assert find_traces(self.path, traces) == []
        tree = read_tree(self.path)
        assert all(tree[name] == name.encode() for name in FOREIGN_FILES)
        assert sum(name.endswith("model.safetensors") for name in tree) == 1


def test_gallery_matches_in_memory_model(monkeypatch, request):
    monkeypatch.setattr(index, "MIN_INDEXED_ROWS", 5)
    run_state_machine_as_test(
        GalleryMachine,
        settings=settings(
            max_examples=200 if request.config.getoption("--soak") else 12,
            stateful_step_count=20,
            suppress_health_check=list(HealthCheck),
        ),
    )
