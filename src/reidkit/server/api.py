"""The ASGI application: routes, static files, access control and error responses."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

import reidkit
from reidkit.errors import InputError
from reidkit.gallery.gallery import Gallery
from reidkit.gallery.schema import ConflictError
from reidkit.server.access_control import AccessControlMiddleware
from reidkit.server.row_routes import create_row_router
from reidkit.server.upload_routes import create_upload_router


def create_app(gallery: Gallery, token: str | None) -> FastAPI:
    """Return the application that serves `gallery`.

    Args:
        gallery: The gallery to read and write.
        token: The bearer token that `/api/` requires. None disables authentication, and limits
            the server to direct requests to localhost.
    """
    # FastAPI's documentation pages load third-party scripts; /openapi.json remains available.
    # Its telemetry would export requests to any collector that the environment names.
    app = FastAPI(
        title="reidkit",
        version=reidkit.__version__,
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.include_router(create_upload_router(gallery), prefix="/api")
    app.include_router(create_row_router(gallery), prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(AccessControlMiddleware, token=token)

    @app.exception_handler(InputError)
    def handle_input_error(_: Request, error: InputError) -> Response:
        status = 409 if isinstance(error, ConflictError) else 400
        return JSONResponse({"detail": str(error)}, status)

    @app.exception_handler(RequestValidationError)
    def handle_validation_error(_: Request, error: RequestValidationError) -> Response:
        """Replace the default response, which echoes the input and so may contain an image."""
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"]))
        return JSONResponse({"detail": f"{location}: {first_error['msg']}"}, 422)

    return app
