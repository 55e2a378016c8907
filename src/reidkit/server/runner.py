"""Token selection, and the application under uvicorn."""

import secrets
import socket

import uvicorn

from reidkit.console import log_info
from reidkit.data.synthetic import generate_crops
from reidkit.errors import InputError
from reidkit.gallery.gallery import Gallery
from reidkit.server.access_control import is_loopback
from reidkit.server.api import create_app

MIN_NETWORK_TOKEN_LENGTH = 16
GENERATED_TOKEN_BYTES = 24


def resolve_token(host: str, token: str | None, *, disabled: bool = False) -> str | None:
    """Return `token`, a random token if it is empty, or None if authentication is `disabled`.

    Raises:
        InputError: `disabled` is combined with a token or a non-loopback `host`, or `token` is
            malformed or too short for `host`.
    """
    if disabled:
        if token:
            raise InputError("--no-token conflicts with --token and REIDKIT_TOKEN. Remove one.")
        if not is_loopback(host):
            raise InputError(f"--no-token requires a loopback --host; got {host!r}.")
        return None
    if not token:
        return secrets.token_hex(GENERATED_TOKEN_BYTES)
    if not (token.isascii() and token.isprintable()) or token != token.strip():
        raise InputError(
            "The token is sent in an HTTP header, so it must be printable ASCII "
            "with no leading or trailing space."
        )
    if not is_loopback(host) and len(token) < MIN_NETWORK_TOKEN_LENGTH:
        raise InputError(
            f"--host {host} is reachable from other machines, so the token needs at least "
            f"{MIN_NETWORK_TOKEN_LENGTH} characters; got {len(token)}. Omit it to generate one."
        )
    return token


def _create_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_server(
    gallery: Gallery, host: str, port: int, token: str | None, *, show_token: bool
) -> None:
    """Log the page's URL, and serve `gallery` until interrupted.

    Args:
        token: The result of `resolve_token`.
        show_token: Whether the URL includes `token`. A long-lived secret must stay out of logs.
    """
    listener = _create_listener(host, port)
    gallery.search(generate_crops(1, gallery.model.size))  # Warm up the engine and the index.
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    if token is None:
        log_info(f"Open {url}")
        log_info("Authentication is disabled: every user of this machine can read and erase rows.")
    else:
        log_info(f"Open {url}#token={token if show_token else 'YOUR_TOKEN'}")
    # An access log would retain the names of forgotten identities. uvicorn's own logging
    # configuration would close the handlers of every other library.
    config = uvicorn.Config(
        create_app(gallery, token), log_config=None, log_level="warning", access_log=False
    )
    uvicorn.Server(config).run([listener])
