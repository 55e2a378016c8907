"""Error handling for weight downloads, which are reidkit's only network use."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException

from reidkit.errors import InputError

MAX_TIMEOUT_SECONDS = 86_400  # A socket timeout overflows above 2**31 milliseconds.


@contextmanager
def guard_download(name: str) -> Iterator[None]:
    """Bound the Hub client's timeouts, and report a failed download of `name` as `InputError`."""
    from huggingface_hub import constants, errors

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, MAX_TIMEOUT_SECONDS)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, MAX_TIMEOUT_SECONDS)
    logger = logging.getLogger("huggingface_hub")
    previous_level = logger.level
    if previous_level == logging.WARNING:  # At its default level the client logs every retry.
        logger.setLevel(logging.ERROR)
    try:
        yield
    except (OSError, RuntimeError, ValueError, HTTPException, errors.HTTPError) as error:
        reason = " ".join(str(error).partition("\n")[0].split()) or type(error).__name__
        raise InputError(f"{name} could not be downloaded: {reason}") from None
    finally:
        logger.setLevel(previous_level)
