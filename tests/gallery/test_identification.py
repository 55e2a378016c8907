"""A gallery's verdicts, measured on impostors that its calibration never saw."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from populations import Population

from reidkit import Gallery, InputError
from reidkit.data.reader import read_samples
from reidkit.data.samples import make_sample_table
from reidkit.gallery import thresholds
from reidkit.gallery.calibration import calibrate_embeddings, find_same_encounter
from reidkit.gallery.probes import estimate_threshold, score_probes
from reidkit.retrieval.calibration import Calibration


@pytest.fixture
def gallery(model, tmp_path):
    return Gallery(tmp_path / "site.gallery", model)


@pytest.fixture
def population(model):
    return Population(0, model.dim)


@pytest.fixture(scope="module")
def unseen_rows(dataset_csv):
    return read_samples(dataset_csv).select_rows("test")


def calibrate(gallery, vectors, names, rate=0.05, camera_vectors=None, **columns):
    rows = make_sample_table({"identity": names, **columns}).assign(content_key=None)
    return calibrate_embeddings(gallery, rows, vectors, rate, camera_vectors)


def identify(gallery, vectors, **options):
    return np.array([decision.identity for decision in gallery.identify(vectors, **options)])


@pytest.mark.parametrize("calibrated_on", ["members", "outsiders"])
def test_rate_holds_through_growth_and_turnover(gallery, population, calibrated_on):
    members, member_names = population.draw_identities(30, 60)
    gallery.add(members, member_names)
    outsiders = population.draw_identities(30, 60)
    calibrate(
        gallery, *((members, member_names) if calibrated_on == "members" else outsiders), 0.01
    )
    impostors, _ = population.draw_identities(1500, 1)

    def check_error_rates(names):
        reopened = Gallery(gallery.path)
        assert np.mean(identify(reopened, impostors) != "unknown") <= 0.01
        assert np.mean(identify(reopened, population.draw_images(names, 0.1)) == names) > 0.5

    check_error_rates(member_names[::10])
    newcomers, new_names = population.draw_identities(1800, 1)
    gallery.add(newcomers, new_names)
    check_error_rates(new_names[::10])
    gallery.forget(*set(member_names))
    check_error_rates(new_names[::10])
    assert not set(gallery.load_probes()["identity"]) & set(member_names)


def test_incremental_threshold_equals_a_full_search(gallery, population, monkeypatch):
    monkeypatch.setattr(thresholds, "MAX_UNSAVED_CHANGES", 40)
    gallery.add(*population.draw_identities(5, 3))
    outsiders, outsider_names = population.draw_identities(12, 10)
    calibrate(gallery, outsiders, outsider_names)
    unlabelled = gallery.add(population.draw_identities(20, 1)[0])
    writes = [
        lambda: gallery.add(*population.draw_identities(10, 1)),
        lambda: gallery.label(unlabelled, "Crowd"),
        lambda: gallery.add(population.draw_images(outsider_names[:2]), "Twin"),
        lambda: gallery.rename("Twin", outsider_names[0]),
        lambda: gallery.label(unlabelled[:10], None),
        lambda: gallery.remove(unlabelled[10:]),
        lambda: gallery.forget("id-0", "id-1"),
    ]
    history = [gallery.threshold()]
    for write in writes:
        write()
        probes = gallery.load_probes()
        expected = estimate_threshold(score_probes(gallery, probes).table, 0.05)
        assert gallery.threshold() == pytest.approx(expected.threshold)
        history.append(gallery.threshold())
    assert np.diff(history).all()


def test_small_write_searches_few_probes_and_stores_nothing(gallery, population, monkeypatch):
    gallery.add(*population.draw_identities(200, 1))
    calibrate(gallery, *population.draw_identities(100, 4))
    gallery.add(*population.draw_identities(1, 1))
    revision, query_counts, search = gallery.revision, [], Gallery.search

    def count_queries(self, vectors, *arguments, **options):
        query_counts.append(len(vectors))
        return search(self, vectors, *arguments, **options)

    monkeypatch.setattr(Gallery, "search", count_queries)
    assert gallery.threshold() is not None
    assert sum(query_counts) < 20
    assert gallery.revision == revision


@pytest.mark.parametrize("added_as", ["images", "vectors"])
def test_renaming_changes_neither_threshold_nor_miss_rate(
    gallery, model, dataset_csv, unseen_rows, added_as
):
    paths = unseen_rows["path"].tolist()
    items = paths if added_as == "images" else model.embed(paths)
    gallery.add(items, unseen_rows["identity"], unseen_rows["camera"])
    expected = gallery.calibrate(dataset_csv, 0.2)
    first, second, third = unseen_rows["identity"].unique()[:3]
    gallery.rename(first, "Ada")
    gallery.rename(second, first)
    gallery.rename(third, "Cy")
    assert gallery.threshold() == pytest.approx(expected.threshold)
    assert expected.threshold < 0.9999
    actual = gallery.calibrate(dataset_csv, 0.2)
    assert actual.threshold == pytest.approx(expected.threshold) == gallery.threshold()
    assert (actual.identities, actual.miss_rate) == (4, expected.miss_rate)
    gallery.forget("Cy", first)
    assert gallery.load_probes()["identity"].nunique() == 2


def test_probe_that_joins_under_another_name_is_not_its_own_impostor(gallery, population):
    gallery.add(*population.draw_identities(100, 1))
    outsiders, names = population.draw_identities(40, 5)
    expected = calibrate(gallery, outsiders, names).threshold
    gallery.add(outsiders[:5], "Ada")
    assert gallery.threshold() == pytest.approx(expected, abs=0.01)
    gallery.forget("Ada")
    assert len(gallery.load_probes()) == 195


@pytest.mark.parametrize("attribute", ["time", "group"])
def test_miss_rate_leaves_the_encounter_out(gallery, population, attribute):
    """Each identity has two bursts. In half of them the second burst looks like someone else."""
    first, names = population.draw_identities(40, 2)
    second = population.draw_images(names, noise=0.05)
    second[40:] = population.draw_images(population.draw_identities(20, 2)[1], noise=0.05)
    vectors = np.concatenate([population.draw_images(names, noise=0.05), second])
    days = pd.to_datetime(np.repeat(["2024-03-01", "2024-03-02"], len(first)))
    values = days if attribute == "time" else days.astype(str)
    gallery.add(vectors, np.tile(names, 2), **{f"{attribute}s": list(values)})
    calibration = calibrate(gallery, vectors, np.tile(names, 2), **{attribute: values})
    assert calibration.miss_rate == 0.5


def test_miss_rate_uses_gallery_rows_if_no_probe_is_enrolled(gallery, population):
    _, names = population.draw_identities(10, 2)
    vectors = population.draw_images(names, noise=0.05)
    vectors[:2] = population.draw_identities(2, 1)[0]
    gallery.add(vectors, names)
    assert calibrate(gallery, *population.draw_identities(50, 2)).miss_rate == 0.1


def test_encounter_is_a_group_or_a_day_at_one_camera():
    rows = make_sample_table(
        {
            "camera": ["gate", "gate", "gate", "hall", "hall", None, "gate", None],
            "time": pd.to_datetime([1, 1, 2, 1, 2, 1, None, None], unit="D"),
            "group": ["a", None, None, None, "a", None, None, None],
        }
    )
    assert find_same_encounter(rows[:1], rows)[0].tolist() == [1, 1, 0, 0, 1, 1, 1, 0]


def test_threshold_depends_on_whether_the_model_knows_the_camera(gallery, population):
    members, member_names = population.draw_identities(20, 1)
    gallery.add(members, member_names)
    vectors, names = population.draw_identities(40, 2)
    closer = population.draw_images(np.tile(member_names, 4))
    calibration = calibrate(gallery, vectors, names, camera_vectors=closer)
    without, with_camera = calibration.threshold, calibration.with_cameras.threshold
    assert without < with_camera
    decisions = Gallery(gallery.path).identify(members[:3], [None, "gate", "elsewhere"])
    assert [decision.threshold for decision in decisions] == [without, with_camera, without]
    assert (gallery.threshold(), gallery.threshold("gate")) == (without, with_camera)
    assert gallery.threshold("gate", "another/source") == without


def test_calibrate_embeds_probes_with_and_without_cameras(gallery, model, dataset_csv, unseen_rows):
    gallery.add(unseen_rows["path"].tolist(), unseen_rows["identity"])
    assert gallery.identify(unseen_rows["path"].iloc[0])[0].identity is None
    with pytest.raises(InputError, match="too few"):
        gallery.calibrate(dataset_csv, 0.01)
    assert gallery.calibrate(dataset_csv, 0.2).trained_identities == 12
    probes = gallery.load_probes()
    for selected, cameras in (
        (probes["camera"].isna(), None),
        (probes["camera"].notna(), unseen_rows["camera"]),
    ):
        expected = model.embed(unseen_rows["path"].tolist(), cameras)
        assert np.allclose(np.stack(probes["vector"][selected]), expected, atol=1e-5)


def test_trained_identities_do_not_replace_erased_probes(gallery, dataset_csv, unseen_rows, capsys):
    table = read_samples(dataset_csv).table
    gallery.add(table["path"].tolist(), "renamed-" + table["identity"])
    gallery.calibrate(dataset_csv, 0.2)
    gallery.forget(*set("renamed-" + unseen_rows["identity"]))
    assert gallery.identify(table["path"].iloc[0])[0].identity is None
    assert "Calibrate it again" in capsys.readouterr().err


def test_released_calibration_lapses_when_identities_multiply(gallery, population):
    stored = json.loads((ROOT / "tests/stored/format-2/gallery.json").read_text())["calibration"]
    scores = np.linspace(0.9, 0.6, 10).tolist()
    stored |= {"false_matches": 0.01, "trials": 999, "gallery_size": 100}
    gallery.add(population.draw_identities(7, 1)[0])
    gallery.add(*population.draw_identities(5, 20))
    gallery.save_calibration(Calibration(**stored | {"threshold": 0.6, "highest_wrong": scores}))
    assert gallery.threshold() == 0.6
    gallery.add(*population.draw_identities(5, 1))
    assert gallery.threshold() == scores[4]
    gallery.add(*population.draw_identities(95, 1))
    assert gallery.threshold() is None
    gallery.forget(*(f"id-{number}" for number in range(7, 12)))
    assert gallery.threshold() is None


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_released_gallery_keeps_its_threshold(name, tmp_path):
    path = shutil.copytree(ROOT / "tests/stored" / name, tmp_path / name)
    expected = json.loads((path / "gallery.json").read_text())["calibration"]["threshold"]
    assert Gallery(path).threshold() == Gallery(path).threshold("gate") == expected
