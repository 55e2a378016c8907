"""The documentation's links, generated pages and code."""

import re
import runpy
import sys

import pytest
from helpers import ROOT, TINY_SETTINGS

import reidkit
from reidkit.methods import find_method

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_results_page_matches_results_file():
    results = runpy.run_path(str(ROOT / "benchmarks/results.py"))
    assert results["render_page"]() == results["PAGE"].read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_relative_links_resolve(page):
    targets = re.findall(r"]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_documented_plugin_method_trains_and_loads(dataset_csv, image_paths, tmp_path, monkeypatch):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    (code,), (pyproject, recipe) = (
        re.findall(rf"```{language}\n(.*?)```", page, re.S) for language in ("python", "toml")
    )
    (tmp_path / "mean_pool.py").write_text(code)
    (recipe_path := tmp_path / "mean-pool.toml").write_text(recipe)
    (dist_info := tmp_path / "mean_pool-1.dist-info").mkdir()
    (dist_info / "METADATA").write_text("Name: mean-pool\nVersion: 1\n")
    (dist_info / "entry_points.txt").write_text(
        pyproject.replace("project.entry-points.", "").replace('"', "")
    )
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        run_directory = reidkit.train(dataset_csv, tmp_path / "run", recipe_path, TINY_SETTINGS)
        assert reidkit.load(run_directory).embed(image_paths[:2]).shape == (2, 192)
    assert "mean_pool" not in (run_directory / "config.json").read_text()

    find_method.cache_clear()
    del sys.modules["mean_pool"]
    with pytest.raises(reidkit.InputError, match="No method named 'mean-pool' is installed"):
        reidkit.load(run_directory).embed(image_paths[:1])
