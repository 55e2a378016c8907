"""Recording a function's kernels as a CUDA graph, which then launches them all in one call."""

from collections.abc import Callable

import torch


def capture_graph[T](function: Callable[[], T]) -> tuple[Callable[[], None], T]:
    """Call `function` once to warm up, and once more to record it.

    Returns:
        A function that replays the kernels, and the recorded call's result, whose tensors each
        replay overwrites. Inputs must be updated in place.
    """
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    try:
        with torch.cuda.stream(stream):
            function()
    finally:
        torch.cuda.current_stream().wait_stream(stream)
    # Prefetching threads pin memory meanwhile, which the default mode treats as an error.
    with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
        result = function()
    return graph.replay, result
