"""A study's tables of text line up, and long names are cut, by their width on a screen."""

import pandas as pd
from wcwidth import wcswidth

from knn_helpers import Study
from knn_helpers.tables.text import find_column, shortened


def test_a_table_of_text_lines_up_with_chinese_in_it():
    table = pd.DataFrame({"身高": [150, 170, 152, 174] * 5, "出行": ["骑自行车", "bus"] * 10})
    lines = repr(Study(table, "出行")).split("\n")
    header = next(at for at, line in enumerate(lines) if line.startswith("  class "))
    rows = lines[header : header + 3]
    assert rows[2].split() == ["骑自行车", "10", "8", "2"]
    assert len({wcswidth(row.rpartition(" ")[0]) for row in rows}) == 1


def test_a_long_chinese_name_is_cut_by_its_width_and_can_be_pasted_back():
    name = "甲" * 30 + "乙" * 30
    assert shortened(name) == "甲" * 20 + "..." + "乙" * 15
    assert find_column(shortened(name), ["x", name]) == name
