"""Thread-based prefetching."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

THREAD_COUNT = min(os.cpu_count() or 1, 16)


def prefetch_map[T, R](function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map `function` over `items` on a thread pool, in order, with a bounded number in flight.

    Pillow releases the GIL while decoding. Unlike worker processes, threads also start in a
    notebook and in a script without a `__main__` guard.
    """
    with ThreadPoolExecutor(THREAD_COUNT) as pool:
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * THREAD_COUNT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
