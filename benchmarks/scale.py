"""How time and memory grow: `python benchmarks/scale.py [JOB]... MODEL`."""

import asyncio
import secrets
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
from timing import get_peak_gb, measure_command, print_row, run_jobs, time_interleaved

import reidkit
from reidkit.data.images import encode_jpeg
from reidkit.data.synthetic import generate_crops, generate_dataset

BOXES_PER_IMAGE = 20


def write_box_table(directory, row_count):
    """Write a table of `row_count` boxes, and its images. Return the table's path."""
    directory.mkdir()
    crops = generate_crops(50, (128, 64))
    for index in range(row_count // BOXES_PER_IMAGE):
        (directory / f"{index}.jpg").write_bytes(encode_jpeg(crops[index % 50]) + b"%d" % index)
    image_indices, offsets = np.divmod(np.arange(row_count), BOXES_PER_IMAGE)
    columns = {
        "path": [f"{index}.jpg" for index in image_indices],
        "identity": image_indices // 6,
        "camera": image_indices % 6,
    }
    box = {"x1": offsets, "y1": 0, "x2": 64, "y2": 128}
    pd.DataFrame(columns | box).to_csv(directory / "boxes.csv", index=False)
    return directory / "boxes.csv"


def measure_tables(model):
    """`check` and `embed`, each at one size and at ten times that size."""
    print_row("Command", "Rows", "Seconds", "Peak GB")
    with TemporaryDirectory() as directory:
        for row_count in 100_000, 1_000_000:
            table = write_box_table(Path(directory, str(row_count)), row_count)
            print_row("check", f"{row_count:,}", *measure_command("check", table))
        reidkit.load(model).embed(table.with_name("0.jpg"))  # Fills the engine's cache.
        for row_count in 2000, 20_000:
            table = write_box_table(Path(directory, str(row_count)), row_count)
            cost = measure_command("embed", model, table, "--out", table.with_suffix(".parquet"))
            print_row("embed", f"{row_count:,}", *cost)


async def send_searches(port, token, client_count, request_count, image):
    """Return the latencies and the error count. Raw sockets leave the cores to the server."""
    body = (
        b'--x\r\nContent-Disposition: form-data; name="images"; filename="a.jpg"\r\n\r\n'
        + image
        + b"\r\n--x--\r\n"
    )
    headers = (
        f"POST /api/search HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    latencies, errors = [], []

    async def run_client():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for _ in range(request_count // client_count):
            start = time.perf_counter()
            writer.write(headers.encode() + body)
            response = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(response.lower().split(b"content-length: ")[1].split()[0]))
            latencies.append(time.perf_counter() - start)
            errors.append(not response.startswith(b"HTTP/1.1 200"))
        writer.close()

    await asyncio.wait_for(asyncio.gather(*(run_client() for _ in range(client_count))), 300)
    return latencies, sum(errors)


def measure_server(gallery, images, port, token, client_count):
    results = []

    def search_over_http():
        searches = send_searches(port, token, client_count, len(images), images[0].read_bytes())
        results.append(asyncio.run(searches))

    times = time_interleaved(
        {"library": lambda: gallery.search(images), "http": search_over_http}, 3
    )
    latencies, error_counts = zip(*results, strict=True)
    http_rate, library_rate = len(images) / times["http"], len(images) / times["library"]
    quantiles = map(round, 1000 * np.quantile(latencies, [0.5, 0.99]))
    return http_rate, library_rate, http_rate / library_rate, *quantiles, sum(error_counts)


def measure_serve(model):
    """Searches over HTTP on loopback, against `Gallery.search` on the same files in one call."""
    rate_titles = "Images a second", "The library's", "Ratio"
    print_row(
        "Clients", *rate_titles, "Median, ms", "99th percentile, ms", "Errors", "Server's peak GB"
    )
    with TemporaryDirectory() as directory:
        generate_dataset(Path(directory), 40, 8)
        images, token = sorted(Path(directory).rglob("*.jpg")), secrets.token_hex(16)
        gallery = reidkit.Gallery(Path(directory, "gallery"), model)
        gallery.add(images)
        arguments = "serve", gallery.path, "--port", "0", "--token", token
        server = subprocess.Popen(
            [sys.executable, "-m", "reidkit", *arguments], stderr=subprocess.PIPE, text=True
        )
        try:
            url = next(line.split()[1] for line in server.stderr if line.startswith("Open "))
            for client_count in 8, 80:
                cells = measure_server(gallery, images, urlsplit(url).port, token, client_count)
                print_row(
                    client_count,
                    *cells,
                    get_peak_gb(Path(f"/proc/{server.pid}/status").read_text()),
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    run_jobs(measure_tables, measure_serve)
