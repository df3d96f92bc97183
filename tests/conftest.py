import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture
def public():
    """The folder of other people's data files, which are not part of this project."""
    if not os.environ.get("KNN_EXTERNAL_DATA"):
        pytest.skip("KNN_EXTERNAL_DATA is not set")
    return Path(os.environ["KNN_EXTERNAL_DATA"]) / "public"
