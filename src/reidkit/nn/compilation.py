"""Regional compilation: `torch.compile` for the functions that a model repeats.

A transformer block compiles in seconds and serves every layer. A whole model takes over a minute.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps

import torch

MAX_VARIANTS = 64  # Of one region: input shapes, with and without gradients or stochastic depth.

_thread_state = threading.local()


@contextmanager
def compile_regions(enabled: bool = True) -> Iterator[None]:
    """Run each `compilable` function compiled, in this thread and inside this context."""
    previous = getattr(_thread_state, "enabled", False)
    _thread_state.enabled = enabled
    try:
        yield
    finally:
        _thread_state.enabled = previous


def compilable[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Mark a deterministic tensor function as a region. It is eager outside `compile_regions`."""
    get_compiled = cache(lambda: torch.compile(function, dynamic=False))

    @wraps(function)
    def dispatch(*args: P.args, **kwargs: P.kwargs) -> R:
        if torch.compiler.is_compiling() or not getattr(_thread_state, "enabled", False):
            return function(*args, **kwargs)
        compiled = get_compiled()
        with torch._dynamo.config.patch(recompile_limit=MAX_VARIANTS):
            return compiled(*args, **kwargs)

    return dispatch
