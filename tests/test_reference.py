"""The generated pages of docs/reference are current, complete and true of the commands."""

import importlib
import json
import re
import shutil

import pytest
from helpers import ROOT
from pydantic import TypeAdapter

from reidkit import Gallery


@pytest.fixture
def reference(monkeypatch):
    """The package that generates the pages."""
    monkeypatch.syspath_prepend(ROOT)
    return importlib.import_module("scripts.reference")


def test_reference_pages_are_current(reference):
    actual = {path: path.read_text("utf-8") for path in reference.OUTPUT_DIRECTORY.glob("*.md")}
    assert actual == reference.render_pages(), "Run `make reference`."


def test_every_parameter_and_key_has_description(reference):
    pages = "\n".join(reference.render_pages().values())
    assert re.findall(r"^\| (`[^`]+`).*\|  \|$", pages, re.M) == []


def test_json_outputs_match_documented_types(
    reference, cli, run, dataset_csv, image_paths, tmp_path
):
    model_path = shutil.copytree(run, tmp_path / "model")
    gallery = Gallery(tmp_path / "site.gallery", run)
    gallery.add(image_paths[:16], [path.parent.name for path in image_paths[:16]])
    arguments_by_command = {
        "check": [dataset_csv],
        "eval": [model_path, dataset_csv],
        "calibrate": [model_path, dataset_csv, "--false-matches", 0.5],
        "compare": [model_path, *image_paths[:2]],
        "search": [gallery.path, image_paths[20]],
        "gallery list": [gallery.path],
    }
    json_commands = [
        name
        for name, command in reference.commands.iter_commands()
        if any("--json" in parameter.opts for parameter in command.params)
    ]
    assert set(json_commands) == set(arguments_by_command)
    for command, arguments in arguments_by_command.items():
        line = cli(*command.split(), *arguments, "--json").out
        adapter = TypeAdapter(reference.json_bodies.OUTPUT_TYPES[command])
        # A round trip would drop an undocumented key, and fill in a missing one.
        round_trip = adapter.dump_python(adapter.validate_json(line, strict=True), mode="json")
        assert round_trip == json.loads(line), command
