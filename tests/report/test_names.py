"""The Name line, as people type it."""

import pytest

from knn_helpers.lesson_files.names import name_in, name_line

RELEASED = (
    "*Optional, for work that you hand in: double-click here, replace the dots with your name, "
    "and press Shift + Enter.*"
)


def read(text, kind="code", tags=("learner-name",)):
    return name_in([{"cell_type": kind, "source": text, "metadata": {"tags": list(tags)}}])


@pytest.mark.parametrize("name", ["Ann Lee", "张三", "Seán O'Neill", "Lee, Ann (2024001)", "007"])
@pytest.mark.parametrize(
    "typed",
    [
        name_line("{}"),
        "# Name: ...{}",
        "# Name: {} ..",
        "# Name: .{}.",
        "# Name: … {}",
        '# Name: "{}"',
        "# Name: “{}”",
        "Name: {}",
        'name = "{}"',
        "# {}",
        "{}",
        "# Name {}",
        "#name:{}",
        "# Name: ...\n{}",
        "# Name:\n# {}",
        "# Name：{}",
        "# 姓名：\u3000{}",
        "# Class: 3\n# Name: {}",
        "**Name:** {}\n\n" + RELEASED,
        "**Name: {}**",
        "**Name:** *{}*",
        "**{}**\n\n" + RELEASED,
        "**Name:** ...\n{}\n\n" + RELEASED,
        "**Name:** ...\n\n" + RELEASED + "\n\n{}",
    ],
)
def test_a_name_is_read(typed, name):
    assert read(typed.format(name)) == read(typed.format(name), "markdown") == name


@pytest.mark.parametrize(
    "text",
    [
        "",
        name_line(),
        "# Name",
        '# Name: "..."',
        "# Name: ---",
        "# Name: your name here",
        RELEASED,
        RELEASED.strip("*"),
        "**Name:** ...\n\n" + RELEASED,
        "**Name:** " + RELEASED,
        "**Name:** ...\n\n*Due on Friday*",
        "# Name: ...\n# Write it as on the register.",
        "# Name: ...\n# 请在上面填写",
        "# Name: ...\n# Class: 3",
        "# Name: ...\n# Due on Friday",
        "# Name: ...\nimport numpy as np\nprint(1)\nk = 3",
    ],
)
def test_no_instruction_is_a_name(text):
    assert read(text) == read(text, "markdown") == ""


def test_a_name_may_begin_like_the_label():
    assert read("# Nameer Khan") == "Nameer Khan"


def test_without_the_tag_only_a_labelled_line_counts():
    assert read("# Name: Ann", tags=()) == read("Birds\n\nName: Ann", "markdown", ()) == "Ann"
    assert read("# Birds", tags=()) == read('name = "iris"', tags=()) == ""
