"""Print reading time and peak memory against pandas. Run: python -m tools.benchmarks.reading [NAME]

Each reading runs in a new process, whose peak includes Python and pandas themselves.
"""

import contextlib
import io
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import knn_helpers as knn

PART = 2_000  # rows. A larger table repeats them


def measurements(rows: int, columns: int, places: int = 3) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns)).round(places))


def with_missing(rows: int, columns: int) -> pd.DataFrame:
    table = measurements(rows, columns)
    return table.mask(table > 2.5)


def with_text(rows: int, pattern: str) -> pd.DataFrame:
    """A column of text in which no two cells are alike."""
    numbers = np.random.default_rng(0).permutation(rows) / 10
    return measurements(rows, 3).assign(text=[pattern.format(number) for number in numbers])


def images(rows: int) -> pd.DataFrame:
    """Like handwritten digits: 28 x 28 pixels, most of them 0."""
    random = np.random.default_rng(0)
    return pd.DataFrame(random.integers(256, size=(rows, 784)) * (random.random((rows, 784)) < 0.2))


# How to make a table, how many times to write it, and pandas' options for writing and reading.
TABLES: dict[str, tuple[Callable[[], pd.DataFrame], int, dict[str, Any]]] = {
    "small": (partial(measurements, 1_000, 8), 1, {}),
    "clean": (partial(measurements, 300_000, 4), 1, {}),
    "long": (partial(measurements, 250_000, 4), 4, {}),
    "missing": (partial(with_missing, 250_000, 4), 4, {}),
    "semicolons": (partial(measurements, 250_000, 4), 4, {"sep": ";", "decimal": ","}),
    "names": (partial(with_text, 1_000_000, "bird {}"), 1, {}),
    "units": (partial(with_text, 1_000_000, "{} cm"), 1, {}),
    "wide": (partial(measurements, 100, 20_000), 1, {}),
    "digits": (partial(measurements, PART, 50, 15), 105, {}),
    "images": (partial(images, PART), 54, {}),
}


def write(name: str, path: Path) -> str:
    make, copies, options = TABLES[name]
    table = make().add_prefix("x")
    table = table.assign(kind=np.resize(["gull", "tern", "duck"], len(table)))
    header, body = table.to_csv(index=False, **options).split("\n", 1)
    path.write_text(f"{header}\n{body * copies}")
    return f"{name}: {len(table) * copies:,} x {table.shape[1] - 1:,}"


def measure(read: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    knn.read_table(knn.data_path("iris.csv"), -1)  # the first reading also loads libraries
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        read(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main() -> None:
    print("| table | file | `read_table` | `read_csv` | our peak | pandas' peak | ratio |")
    print("|---" * 7 + "|")
    for name in sys.argv[1:] or TABLES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            title = apart(write, name, path)
            seconds, peak = apart(measure, partial(knn.read_table, label="kind"), path)
            peer_seconds, peer_peak = apart(measure, partial(pd.read_csv, **TABLES[name][2]), path)
            print(
                f"| {title} | {path.stat().st_size / 1e6:.1f} MB | {seconds:.3g} s "
                f"| {peer_seconds:.3g} s | {peak:,.0f} MB | {peer_peak:,.0f} MB "
                f"| {peak / peer_peak:.1f}x |",
                flush=True,
            )


if __name__ == "__main__":
    main()
