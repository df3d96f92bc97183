"""Answers typed with a Chinese input method work, or are told what to type again."""

import pytest

from tests.learner import answer_cell, check, run_cell


def test_wide_spaces_as_indentation():
    cell = answer_cell("nearest", "return np.argsort(distances)[:k]").replace("    ", "\u3000" * 2)
    assert "wide or special space" in run_cell(cell).advice


@pytest.mark.parametrize(
    "typed", ["ｂ", "（b）", "b。", "Ｂ．", "\u3000b", "“b”", "「b」", "b，", "b、"]
)
def test_a_letter_from_a_chinese_keyboard(typed):
    assert run_cell(f'EXERCISES["odd_k"].check("{typed}")').status == "right"


@pytest.mark.parametrize(
    "name, typed",
    [("border", "５１"), ("border", "“51”。"), ("least_useful", "‘ｉｃｅ\u3000ｃｒｅａｍ’")],
)
def test_a_value_from_a_chinese_keyboard(name, typed):
    assert run_cell(f'EXERCISES["{name}"].check("{typed}")').status == "right"


@pytest.mark.parametrize(
    "typed, character",
    [
        ("(“b”)", "“"),
        ('("b”)', "”"),
        ("('b’)", "’"),
        ('（"b"）', "（"),
        ("(５１)", "５"),
        ("(5１)", "１"),
    ],
)
def test_a_wide_character_in_the_check_is_named(typed, character):
    assert f"character {character}." in run_cell(f'EXERCISES["odd_k"].check{typed}').advice


@pytest.mark.parametrize(
    "body, character",
    [
        ("return sorted(labels，reverse=True)", "，"),
        ("return labels[0，1]", "，"),
        ("for label in labels：\n    pass", "："),
        ("return labels【0】", "【"),
        ("return labels。sum()", "。"),
        ("ｒｅｔｕｒｎ labels", "ｒ"),
    ],
)
def test_a_wide_character_in_code_is_named(body, character):
    assert f"character {character}." in check("vote", body).advice


@pytest.mark.parametrize(
    "body",
    ['print("票数：" labels)', 'print("票数：, labels)', "for label in labels  # 计数，排序"],
)
def test_chinese_in_a_string_or_a_comment_is_not_blamed(body):
    assert [mistake.id for mistake in check("vote", body).mistakes] == ["syntax"]


def test_a_wide_letter_without_quotes():
    assert run_cell('EXERCISES["odd_k"].check(ｂ)').mistakes[0].id == "no_quotes"
