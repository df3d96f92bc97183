"""The folder name and the locale that break careless programs."""

import os
import sys

import pytest

AWKWARD_NAME = "my 机器学习 course"
# Without the last two, Python would quietly switch the C locale to UTF-8.
ASCII_LOCALE = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or a shell")
