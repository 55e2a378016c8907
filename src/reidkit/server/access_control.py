"""Authentication, origin checks and request limits, applied before a body is read."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64 * 2**20
MAX_CONCURRENT_REQUESTS = 128
PROXY_HEADER_PREFIXES = ("forwarded", "via", "x-forwarded-", "x-real-ip")
SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",  # Erased images must not persist in a browser's cache.
}


def is_loopback(host: str | None) -> bool:
    """Return whether `host` is `localhost` or a loopback IP address."""
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def _check_body_size(byte_count: int) -> None:
    if byte_count > MAX_BODY_BYTES:
        raise HTTPException(
            413, f"The request exceeds {MAX_BODY_BYTES >> 20} MiB. Send fewer or smaller images."
        )


def _check_direct_connection(scope: Scope, headers: Headers) -> None:
    """Reject a request that shows any sign of a reverse proxy or of DNS rebinding."""
    # nginx adds no header and rewrites Host by default, but most versions forward as HTTP/1.0.
    is_proxied = scope["http_version"] == "1.0" or any(
        name.startswith(PROXY_HEADER_PREFIXES) for name in headers
    )
    if is_proxied or not is_loopback(urlsplit(f"//{headers.get('host', '')}").hostname):
        raise HTTPException(
            403,
            "With --no-token the server accepts only direct HTTP/1.1 requests to localhost. "
            "To use a proxy or another host name, restart it without --no-token.",
        )


class AccessControlMiddleware:
    """Guards every route. `token=None` disables authentication, for direct local clients only."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app, self.token = app, token
        self.active_request_count = 0

    def _check_origin(self, headers: Headers, is_api: bool) -> None:
        origin, fetch_site = headers.get("origin"), headers.get("sec-fetch-site", "none")
        is_cross_origin = origin is not None and urlsplit(origin).netloc != headers.get("host")
        # A proxy may rewrite Host. With a token, the browser's own Sec-Fetch-Site then decides.
        if self.token is not None and fetch_site == "same-origin":
            return
        if is_cross_origin or (is_api and fetch_site not in ("same-origin", "none")):
            raise HTTPException(403, "Cross-origin requests are not allowed.")

    def _check_request(self, scope: Scope) -> None:
        headers, is_api = Headers(scope=scope), scope["path"].startswith("/api/")
        try:
            if self.token is None:
                _check_direct_connection(scope, headers)
            self._check_origin(headers, is_api)
        except ValueError:
            raise HTTPException(400, "The Host or Origin header is malformed.") from None
        if not is_api:
            return  # The static files and the OpenAPI schema hold no gallery data.
        authorization = headers.get("authorization", "").encode("latin-1")
        if self.token is not None and not secrets.compare_digest(
            authorization, f"Bearer {self.token}".encode()
        ):
            raise HTTPException(
                401,
                "Missing or invalid token. Send the token that `reidkit serve` printed, or "
                "REIDKIT_TOKEN, in the header `Authorization: Bearer TOKEN`.",
                {"www-authenticate": "Bearer"},
            )
        _check_body_size(int(headers.get("content-length", 0)))
        if self.active_request_count >= MAX_CONCURRENT_REQUESTS:
            raise HTTPException(
                503,
                f"The limit of {MAX_CONCURRENT_REQUESTS} concurrent requests is reached. Retry.",
                {"retry-after": "1"},
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received_bytes = 0

        async def receive_with_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            _check_body_size(received_bytes)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        try:
            self._check_request(scope)
        except HTTPException as error:
            response = JSONResponse({"detail": error.detail}, error.status_code, error.headers)
            return await response(scope, receive, send_with_headers)
        self.active_request_count += 1
        try:
            return await self.app(scope, receive_with_limit, send_with_headers)
        finally:
            self.active_request_count -= 1
