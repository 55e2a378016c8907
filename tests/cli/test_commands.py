"""The command line as a whole: start-up, output, errors, and commands used together."""

import json
import subprocess
import sys
import tomllib

import pandas as pd
from helpers import ROOT, write_table

import reidkit
from reidkit import errors
from reidkit.cli import demo
from reidkit.cli.common import print_table
from reidkit.data.reader import read_samples


def test_version_matches_project_metadata(cli):
    expected = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert reidkit.__version__ == expected
    assert cli("--version").out == f"reidkit {expected}\n"


def test_demo_trains_scores_and_writes_search_page(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(demo.SETTINGS, "train.steps", 10)
    output = cli("demo", "--out", tmp_path / "demo").out
    assert "standard" in output
    assert output.splitlines()[-1] == f"Open {(tmp_path / 'demo/search.html').as_uri()}"
    assert (tmp_path / "demo/search.html").read_text("utf-8").count("data:image/jpeg") > 100
    assert "never overwritten" in cli("demo", "--out", tmp_path / "demo", fails=True).err


def test_lightweight_commands_do_not_import_torch(dataset_csv):
    commands = [["--help"], ["--version"], ["recipes"], ["recipes", "apc"]]
    code = f"""
import sys
from reidkit.cli import app
for arguments in {[*commands, ["check", str(dataset_csv)]]!r}:
    app(arguments, standalone_mode=False)
assert not {{"torch", "openvino", "lancedb", "numba"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_print_table_aligns_wide_characters_and_escapes_control_characters(capsys):
    print_table(["name", "count"], [("猫", 1), ("\x1b[2J", None)])
    assert capsys.readouterr().out.splitlines() == ["name     count", "猫       1", r"\x1b[2J"]


def test_check_reports_valid_and_invalid_data(cli, dataset_csv, tmp_path):
    report = json.loads(cli("check", dataset_csv, "--json").out)
    assert (report["layout"], report["problems"]) == ("table", [])
    assert report["splits"]["train"] == {"images": 96, "identities": 12, "cameras": 4}
    invalid_csv = write_table(tmp_path, "path,split\n1.jpg,galery\n2.jpg,tran\n")
    problems = json.loads(cli("check", invalid_csv, "--json", fails=True).out)["problems"]
    assert "row 2: split" in problems[0]
    assert "row 3: split" in problems[1]
    assert "does not exist" in cli("check", tmp_path / "missing", fails=True).out


def test_cluster_preserves_input_columns(cli, run, image_paths, tmp_path):
    paths = [str(image_paths[index]) for index in (0, 9, 0, 30, 9, 30)]
    rows = pd.DataFrame({"Notes": ["=1+1", "007"] * 3, "File": paths})
    input_path, output_path = tmp_path / "input.csv", tmp_path / "output.xlsx"
    rows.to_csv(input_path, index=False)
    result = cli("cluster", run, input_path, "--column", "path=File", "--out", output_path)
    assert "3 individuals" in result.out
    output = pd.read_excel(output_path, dtype=str, engine="calamine")
    assert output[["Notes", "File"]].equals(rows)
    assert output["proposed_identity"].str[-1].tolist() == list("121323")


def test_gallery_commands_in_sequence(cli, run, apc_run, dataset_csv, image_paths, tmp_path):
    gallery = tmp_path / "site.gallery"
    assert "--model" in cli("gallery", "add", gallery, dataset_csv, fails=True).err
    cli("gallery", "add", gallery, dataset_csv, "--model", run)
    cli("gallery", "rename", gallery, "person-002", "Zoë")
    cli("gallery", "forget", gallery, "person-003", "person-004")
    counts = json.loads(cli("gallery", "list", gallery, "--json").out)["identities"]
    assert (len(counts), counts["Zoë"]) == (14, 8)

    cli("gallery", "export", gallery, "--out", tmp_path / "all.csv")
    assert len(read_samples(tmp_path / "all.csv").table) == 112
    cli("search", gallery, image_paths[8], "--html", tmp_path / "page.html")
    assert "Zoë" in (tmp_path / "page.html").read_text("utf-8")

    cli("gallery", "reembed", gallery, apc_run)
    cli("embed", apc_run, image_paths[16].parent, "--out", tmp_path / "vectors.parquet")
    cli("gallery", "add", gallery, tmp_path / "vectors.parquet", "--identity", "Restored")
    assert json.loads(cli("gallery", "list", gallery, "--json").out)["identities"]["Restored"] == 8


def test_input_error_prints_one_line(cli, run, dataset_csv, tmp_path):
    (existing_path := tmp_path / "existing.parquet").write_text("user data")
    train = ["train", dataset_csv, "--out", tmp_path / "run"]
    for arguments, expected in [
        (["embed", run, dataset_csv, "--out", existing_path], "never overwritten"),
        (["embed", run, dataset_csv, "--out", existing_path / "v.parquet"], "existing.parquet"),
        (["eval", tmp_path / "missing", dataset_csv], "does not exist"),
        (["eval", run, existing_path], "cannot be read as a table"),
        ([*train, "--recipe", "apx"], "one of apc"),
        ([*train, "--set", "train.steps"], "KEY=VALUE"),
        ([*train, "--column", "identity"], "FIELD=HEADER"),
        (["import", existing_path, "--out", tmp_path / "model"], "existing.parquet"),
    ]:
        message = cli(*arguments, fails=True).err
        assert expected in message
        assert message.count("\n") == 1
    assert existing_path.read_text() == "user data"


def test_missing_extra_prints_install_command(cli, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    message = cli("serve", "site.gallery", fails=True).err
    assert "pip install" in message
    assert "[serve]" in message
