"""Work each paper activity from its printed page, and find the result in the teacher's guide."""

import re

import numpy as np

from tools.environments import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def activity(number):
    """An activity's text, the rows of its table with the headings first, and its answer."""
    text = page("paper-activities.md").split("\n## ")[number]
    lines = [line for line in text.splitlines() if line.startswith("| ")]
    table = [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in lines]
    answers = page("teaching.md").split("## Answers to the paper activities")[1]
    return text, table, re.search(rf"(?m)^{number}\. (.*)", answers)[1]


def as_numbers(cells):
    return np.char.replace(cells, ",", "").astype(float)


def listed(names, values, form):
    return ", ".join(f"{name} {value:{form}}" for name, value in zip(names, values, strict=True))


def test_be_the_classifier():
    text, (_, *rows), answer = activity(1)
    films, genres = np.array(rows)[:, 0], np.array(rows)[:, 3]
    query = as_numbers(re.search(r"(\d+) fights and (\d+) kisses", text).groups())
    differences = np.abs(as_numbers([row[1:3] for row in rows]) - query).astype(int)
    sums = (differences**2).sum(axis=1)
    fights, kisses = differences[0]
    assert rows[0][4:] == [str(fights), str(kisses), f"{fights}² + {kisses}² = {sums[0]}"]

    assert len(set(sums)) == len(sums)  # the page gives no rule for ties
    order = np.argsort(sums)
    voters = genres[order[:3]].tolist()
    winner = max(voters, key=voters.count)
    assert f"{listed(films, sums, 'd')}." in answer
    assert f"{', '.join(films[order])}." in answer
    assert f"nearest film gives {voters[0]}." in answer
    assert f"{winner}, by {voters.count(winner)} votes to {3 - voters.count(winner)}." in answer
    assert winner != voters[0]


def test_who_is_most_like_the_new_person():
    _, (headings, *rows), answer = activity(2)
    names, values = [row[0] for row in rows], as_numbers([row[1:3] for row in rows])
    low, ranges = values[:-1].min(axis=0), np.ptp(values[:-1], axis=0)
    assert low[1] == 0  # so the page subtracts nothing from gaming
    assert headings[3:] == [
        f"(miles − {low[0]:,.0f}) / {ranges[0]:,.0f}",
        f"gaming / {ranges[1]:.0f}",
    ]

    scaled = (values - low) / ranges
    before, after = (((table[:-1] - table[-1]) ** 2).sum(axis=1) for table in (values, scaled))
    assert f"Unscaled, {names[before.argmin()]} is nearest" in answer
    assert listed(names[:-1], np.abs(values[:-1, 0] - values[-1, 0]), ",.0f") in answer
    assert listed(names, [f"({miles:g}, {gaming:g})" for miles, gaming in scaled], "") in answer
    assert f"{listed(names[:-1], after, '.2f')}. So {names[after.argmin()]} is nearest" in answer
    assert before.argmin() != after.argmin()


def test_two_exams():
    text, ((_, *lengths), (_, *colours), *_), answer = activity(3)
    lengths, colours = np.array(lengths), np.array(colours)
    distances = np.abs(as_numbers(lengths) - as_numbers(lengths)[:, None])
    itself, other = np.argsort(distances)[:, :2].T
    assert (np.diff(np.sort(distances)[:, :3]) > 0).all()  # the page gives no rule for ties

    flowers, wrong = len(lengths), colours[other] != colours
    assert text.count(f" of {flowers}.") == 2
    assert f"First exam: {np.sum(colours[itself] == colours)} of {flowers}." in answer
    assert f"nearest lengths are {', '.join(lengths[other])}." in answer
    assert (
        f"{' and '.join(lengths[wrong])} cm are wrong, so {np.sum(~wrong)} of {flowers}." in answer
    )
