import shutil
import socket
import threading

import httpx2
import pytest
import uvicorn
from playwright.sync_api import sync_playwright

from reidkit import Gallery
from reidkit.server.api import create_app

BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"]


@pytest.fixture
def gallery(tmp_path, model, image_paths):
    """Three images each of Ada, Bo and Cy, with no camera, as rows 0 to 8."""
    gallery = Gallery(tmp_path / "site.gallery", model)
    gallery.add(
        [*image_paths[:3], *image_paths[8:11], *image_paths[16:19]],
        [name for name in ("Ada", "Bo", "Cy") for _ in range(3)],
    )
    return gallery


@pytest.fixture
def start_server(gallery):
    """A function that serves `gallery` on a free loopback port, and returns the base URL."""
    servers = []

    def start_with_token(token):
        listener = socket.create_server(("127.0.0.1", 0))
        server = uvicorn.Server(uvicorn.Config(create_app(gallery, token), log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        servers.append((server, thread))
        thread.start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    yield start_with_token
    for server, thread in servers:
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(start_server):
    """An authenticated client of a running server."""
    with httpx2.Client(
        base_url=start_server("secret"),
        headers={"authorization": "Bearer secret"},
        timeout=60,
        trust_env=False,
    ) as client:
        yield client


@pytest.fixture
def page():
    """A Chromium page that accepts dialogs. A script error or an external request fails a test."""
    errors = []

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            errors.append(request.url)

    with sync_playwright() as playwright:
        executable = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page()
        page.on("pageerror", errors.append)
        page.on("request", check_request)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        browser.close()
    assert errors == []
