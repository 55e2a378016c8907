"""Every download path, against a mock Hub on loopback and an empty cache."""

import hashlib
import json
import logging
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import timm
from helpers import make_tiny_settings, to_cli_options
from huggingface_hub import constants
from huggingface_hub.utils import disable_progress_bars
from safetensors.torch import save

import reidkit
from reidkit import InputError
from reidkit.nn.text_encoder import TextEncoder

COMMIT = "0" * 40
TIMM_NAME = "test_resnet.r160_in1k"


class HubHandler(BaseHTTPRequestHandler):
    """Serves `server.files` in every repository."""

    def do_GET(self):
        files, path = self.server.files, self.path.partition("?")[0]
        if not path.startswith("/api/"):
            content = files.get(path.rpartition("/")[2])
        elif "/tree/" in path:
            entries = [
                {"type": "file", "path": name, "size": len(data), "oid": self.get_etag(data)}
                for name, data in files.items()
            ]
            content = json.dumps(entries).encode()
        else:
            siblings = [{"rfilename": name} for name in files]
            content = json.dumps({"id": "owner/name", "sha": COMMIT, "siblings": siblings}).encode()
        if content is None or self.server.failure == "404":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", self.get_etag(content))
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        is_truncated = self.server.failure == "truncated" and not path.startswith("/api/")
        if self.command == "GET":
            self.wfile.write(content[: len(content) // 2] if is_truncated else content)

    def do_HEAD(self):
        self.do_GET()

    def get_etag(self, content):
        return hashlib.sha1(content).hexdigest()

    def log_message(self, *args):
        pass


def set_endpoint(monkeypatch, port):
    endpoint = f"http://127.0.0.1:{port}"
    monkeypatch.setattr(constants, "ENDPOINT", endpoint)
    template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("REIDKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # The client's retry backoff.
    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        server.files, server.failure = {}, None
        set_endpoint(monkeypatch, server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["refused", "404", "truncated"])
def failing_hub(request, hub, monkeypatch, caplog):
    names = "config.json", "model.safetensors", "open_clip_model.safetensors"
    hub.files, hub.failure = {name: name.encode() * 100 for name in names}, request.param
    monkeypatch.setattr(logging.getLogger("huggingface_hub"), "propagate", True)
    with socket.socket() as closed_port, disable_progress_bars():
        closed_port.bind(("127.0.0.1", 0))
        if request.param == "refused":
            set_endpoint(monkeypatch, closed_port.getsockname()[1])
        yield hub
    assert caplog.get_records("call") == []


def test_hub_model_downloads_without_its_other_files(run, hub, tmp_path):
    hub.files = {name: (run / name).read_bytes() for name in ("config.json", "model.safetensors")}
    hub.files["code.py"] = b"print()"
    assert reidkit.load("hf:owner/name").fingerprint == reidkit.load(run).fingerprint
    assert list((tmp_path / "hub").rglob("code.py")) == []


def test_timm_model_downloads_after_a_truncated_attempt(hub):
    source = timm.create_model(TIMM_NAME)
    hub.files, hub.failure = {"model.safetensors": save(source.state_dict())}, "truncated"
    with pytest.raises(InputError, match="could not be downloaded"):
        reidkit.load(TIMM_NAME)
    hub.failure = None
    network = reidkit.load(TIMM_NAME).artifact.load_network()
    assert network.model.fc.state_dict() == {}
    assert network.model.layer1[0].conv1.weight.equal(source.layer1[0].conv1.weight)


@pytest.mark.parametrize("command", ["hf:owner/name", TIMM_NAME, "train"])
def test_failed_download_prints_one_message(failing_hub, dataset_csv, tmp_path, cli, command):
    arguments = ["embed", command, dataset_csv, "--out", tmp_path / "v.parquet"]
    if command == "train":
        options = to_cli_options(make_tiny_settings("baseline", model_pretrained=True))
        arguments = [command, dataset_csv, "--recipe", "baseline", "--out", tmp_path / "run"]
        arguments += options
    (message,) = cli(*arguments, fails=True).err.splitlines()
    assert message.startswith("Error: ")
    assert "could not be downloaded" in message


def test_failed_text_encoder_download_raises_input_error(failing_hub):
    with pytest.raises(InputError, match="could not be downloaded"):
        TextEncoder(1).load_pretrained()
