"""Tokens, proxies, cross-origin requests and request limits."""

import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx2
import pytest
import uvicorn
from playwright.sync_api import expect
from starlette.testclient import TestClient

from reidkit import InputError
from reidkit.server import access_control
from reidkit.server.runner import resolve_token

FORGET_ADA = {"identities": ["Ada"]}


@pytest.fixture
def printed_url(gallery, monkeypatch):
    """The URL that `reidkit serve` prints, in a subprocess with the default options."""
    monkeypatch.delenv("REIDKIT_TOKEN", raising=False)
    command = [sys.executable, "-m", "reidkit", "serve", gallery.path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        yield next(line for line in process.stderr if line.startswith("Open ")).split()[1]
        process.terminate()


@pytest.fixture
def tokenless_client(start_server):
    """A client of a server whose authentication is disabled."""
    with httpx2.Client(base_url=start_server(None), trust_env=False) as client:
        yield client


def test_serve_requires_token_by_default_and_page_opens_from_printed_url(printed_url, page):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#token=[0-9a-f]{48}", printed_url)
    base_url = printed_url.partition("#")[0]
    response = httpx2.post(f"{base_url}api/forget", json=FORGET_ADA, trust_env=False)
    assert response.status_code == 401

    page.goto(base_url)
    expect(page.locator("#status")).to_contain_text("Missing or invalid token")
    page.goto(printed_url)  # Only the fragment changes, as after a server restart.
    expect(page.locator("#status")).to_be_empty()
    page.reload()
    page.get_by_role("button", name="Identities").click()
    expect(page.locator("#identity-list b")).to_have_text(["Ada", "Bo", "Cy"])
    assert page.url == base_url


@pytest.mark.parametrize(
    ("options", "variable", "fragment", "status"),
    [(["--no-token"], "", "", 200), ([], "secret", "#token=YOUR_TOKEN", 401)],
)
def test_serve_prints_no_secret_unless_it_generated_one(
    cli, gallery, monkeypatch, options, variable, fragment, status
):
    apps = []

    def record_app(server, sockets):
        apps.append(server.config.app)
        sockets[0].close()

    monkeypatch.setattr(uvicorn.Server, "run", record_app)
    monkeypatch.setenv("REIDKIT_TOKEN", variable)
    log = cli("serve", gallery.path, "--port", "0", *options).err
    assert re.search(rf"^Open http://127\.0\.0\.1:\d+/{fragment}$", log, re.M)
    response = TestClient(apps[0], base_url="http://localhost").get("/api/identities")
    assert response.status_code == status


def test_generated_tokens_differ():
    assert resolve_token("127.0.0.1", None) != resolve_token("127.0.0.1", None)


@pytest.mark.parametrize(
    ("host", "token", "disabled", "message"),
    [
        ("0.0.0.0", None, True, "requires a loopback"),
        ("::", None, True, "requires a loopback"),
        ("", None, True, "requires a loopback"),
        ("127.0.0.1", "secret", True, "conflicts"),
        ("0.0.0.0", "short", False, "at least 16"),
        ("127.0.0.1", "sécret", False, "printable ASCII"),
        ("127.0.0.1", "secret ", False, "trailing space"),
    ],
)
def test_resolve_token_rejects_unsafe_options(host, token, disabled, message):
    with pytest.raises(InputError, match=message):
        resolve_token(host, token, disabled=disabled)


def test_every_route_requires_token(client, gallery):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path.format(row_id=0)) for path in paths for method in paths[path]]
    assert ("get", "/api/pictures/0/thumbnail") in routes
    del client.headers["authorization"]
    for headers in {}, {"authorization": "Bearer wrong"}, {"authorization": "Bearer"}:
        assert {client.request(*route, headers=headers).status_code for route in routes} == {401}


@pytest.mark.parametrize(
    "headers",
    [
        {"forwarded": "for=127.0.0.2"},
        {"x-forwarded-for": "127.0.0.2"},
        {"x-forwarded-proto": "https"},
        {"x-real-ip": "127.0.0.2"},
        {"via": "1.1 proxy"},
        {"host": "gallery.example"},
        {"origin": "https://gallery.example", "sec-fetch-site": "same-origin"},
    ],
    ids=lambda headers: next(iter(headers)),
)
def test_proxied_request_is_served_only_with_token(client, tokenless_client, gallery, headers):
    assert tokenless_client.get("/api/identities").status_code == 200
    assert tokenless_client.post("/api/forget", json=FORGET_ADA, headers=headers).status_code == 403
    assert len(gallery) == 9
    assert client.post("/api/forget", json=FORGET_ADA, headers=headers).json() == {"erased": 3}


def test_tokenless_server_rejects_default_nginx_request(start_server):
    url = urlsplit(start_server(None))
    request = f"GET /api/table.csv HTTP/1.0\r\nHost: {url.netloc}\r\nConnection: close\r\n\r\n"
    with socket.create_connection((url.hostname, url.port)) as connection:
        connection.sendall(request.encode())
        response = connection.makefile().read()
    assert response.split()[1] == "403"
    assert "without --no-token" in response


def test_cross_origin_request_is_rejected(client, tokenless_client, gallery):
    origins = [{"origin": "https://other.example"}, {"origin": "null"}]
    for headers in [*origins, {"sec-fetch-site": "cross-site"}]:
        for sender in client, tokenless_client:
            assert sender.post("/api/forget", json=FORGET_ADA, headers=headers).status_code == 403
            assert sender.get("/api/pictures/0/crop", headers=headers).status_code == 403
    assert len(gallery) == 9


def test_body_size_and_concurrency_are_limited(client, monkeypatch):
    monkeypatch.setattr(access_control, "MAX_BODY_BYTES", 1000)
    headers = {"content-type": "application/json"}
    for body in b" " * 2700, iter([b" " * 900] * 3):  # With and without Content-Length.
        assert client.post("/api/forget", content=body, headers=headers).status_code == 413
    monkeypatch.setattr(access_control, "MAX_CONCURRENT_REQUESTS", 0)
    assert client.get("/api/identities").status_code == 503
