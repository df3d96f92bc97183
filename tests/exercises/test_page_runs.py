"""An answer on a web page, among the answers above it."""

from knn_helpers.exercises import EXERCISES
from knn_helpers.exercises.page_runs import judge
from tests.learner import answer_cell

PARTS = [(name, EXERCISES[name].cell(solved=True)) for name in ("distances", "nearest", "vote")]
CLASSIFY = EXERCISES["classify"].cell(solved=True)


def test_an_answer_is_not_blamed_for_an_earlier_one_that_had_to_be_stopped():
    stopped = ("vote", answer_cell("vote", "raise KeyboardInterrupt"))
    reply = judge("classify", CLASSIFY, [*PARTS[:2], stopped])
    assert reply["mark"] == "right" and "does not work yet" in "".join(reply["shown"][0]["words"])


def test_nothing_is_left_from_one_check_to_the_next():
    assert not judge("classify", CLASSIFY, PARTS)["lacks_a_name"]
    assert judge("classify", CLASSIFY)["lacks_a_name"]


def test_only_its_own_prints_are_shown_and_an_error_has_its_line():
    reply = judge("nearest", "print('mine')\n1 / 0", [("distances", "print('earlier')")])
    printed, error, _ = reply["shown"]
    assert printed["block"] == "mine" and error["block"].startswith("Line 2:  1 / 0")


def test_a_function_defined_in_a_loop_does_not_end_the_loop():
    body = (
        "for j in range(k):\n    def key(row):\n        return row\nreturn [k, 9] * len(distances)"
    )
    (verdict,) = judge("nearest", answer_cell("nearest", body))["shown"]
    assert verdict["kind"] == "wrong" and "inside your loop" not in "".join(verdict["words"])
