"""The `serve` command."""

from typing import Annotated

import typer

from reidkit.cli.common import GalleryModel, GalleryPath, open_gallery
from reidkit.errors import require_extra
lazy from reidkit.server.runner import resolve_token, run_server


def serve(
    gallery: GalleryPath,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 selects a free one.")
    ] = 8000,
    token: Annotated[
        str | None,
        typer.Option(
            envvar="REIDKIT_TOKEN",
            help="The secret that clients must send.",
            show_default="generated at each start",
        ),
    ] = None,
    no_token: Annotated[
        bool,
        typer.Option(
            "--no-token",
            help="Disable authentication: every user of this machine can read and erase the "
            "gallery. Loopback only.",
        ),
    ] = False,
    model: GalleryModel = None,
) -> None:
    """Serve a gallery's HTTP API and review page, and print the URL to open."""
    require_extra("serve", "fastapi", "uvicorn", "python_multipart")
    server_token = resolve_token(host, token, disabled=no_token)
    run_server(open_gallery(gallery, model), host, port, server_token, show_token=not token)
