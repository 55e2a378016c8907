"""What the benchmarks share: interleaved timing, a new process for each job, and table rows."""

import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

JOB_VARIABLE = "BENCHMARK_JOB"


def measure_seconds(function):
    start_time = time.perf_counter()
    function()
    return time.perf_counter() - start_time


def time_interleaved(functions, round_count):
    """Return each function's median time. They alternate, so that a slowdown affects all alike."""
    rounds = [list(map(measure_seconds, functions.values())) for _ in range(round_count)]
    return dict(zip(functions, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def get_peak_gb(process_status=None):
    """Linux only. `getrusage` would include the memory that a parent had when it forked."""
    process_status = process_status or Path("/proc/self/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", process_status)[1]) * 1024 / 1e9


def measure_command(*arguments):
    """Run `reidkit`, and return its seconds and its peak memory in GB."""
    code = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()));"
        "import reidkit.__main__"
    )
    command = [sys.executable, "-c", code, *map(str, arguments)]
    start_time = time.perf_counter()
    process = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return time.perf_counter() - start_time, get_peak_gb(process.stdout)


def print_row(*cells):
    texts = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def run_jobs(*functions):
    """Run the jobs named on the command line, or all, each in its own process.

    The function `measure_NAME` is the job NAME. Other arguments are passed to each job.
    """
    jobs = {function.__name__.removeprefix("measure_"): function for function in functions}
    arguments = [argument for argument in sys.argv[1:] if argument not in jobs]
    if name := os.environ.get(JOB_VARIABLE):
        jobs[name](*arguments)
        return
    # These variables select slower BLAS kernels, which would handicap the baselines.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    for name in [name for name in jobs if name in sys.argv] or jobs:
        print(f"\n{name}: {jobs[name].__doc__}", flush=True)
        command = [sys.executable, sys.argv[0], *arguments]
        subprocess.run(command, env=environment | {JOB_VARIABLE: name}, check=True)
