import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out slow tests and nbval, and try fewer examples",
    )


def pytest_configure(config):
    os.environ["KNN_NO_PROGRESS"] = "1"
    examples = 40 if config.getoption("--quick") else 150
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=examples
    )
    settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        return item.get_closest_marker("slow") or item.path.suffix == ".ipynb"

    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    # Each file runs in one process. With the slow files first, the processes finish together.
    slow_tests = Counter(item.path for item in items if is_slow(item))
    items.sort(key=lambda item: -slow_tests[item.path] * (item.path.suffix != ".ipynb"))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """One JupyterLab in Chromium, for all the tests of a module."""
    from tools.lab import running_lab  # the quick tests need no browser

    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def public():
    """The folder of other people's data files, which are not part of this project."""
    if not os.environ.get("KNN_EXTERNAL_DATA"):
        pytest.skip("KNN_EXTERNAL_DATA is not set")
    return Path(os.environ["KNN_EXTERNAL_DATA"]) / "public"
