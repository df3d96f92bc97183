"""Digits as a hand might draw them, on a grid of 6 by 10."""

import numpy as np

_CORNERS = [
    (0, "3,0 1,1 0,4 0,7 1,9 3,10 5,9 6,6 6,3 5,1 3,0"),
    (1, "3,0 3,5 3.2,10"),
    (1, "1,3 4,0 4,10"),
    (2, "0,2 1,0.5 3,0 5,1 5.5,3 4,6 0,10 6,10"),
    (3, "0.5,1 3,0 5,1 5,3 2.5,4.7 5,5.5 6,7.5 5,9.5 2.5,10 0,9"),
    (4, "4,0 0,7 6,7 | 4.5,2 4.5,10"),
    (4, "1,0 0,6 6,6 | 4.5,0 4.5,10"),
    (5, "1,0 0.5,4.5 3,4 5,5 6,7 5,9.3 2.5,10 0,9 | 1,0 5.5,0"),
    (6, "4,0 1.5,2.5 0,6.5 1,9.3 3,10 5,9.3 6,7.3 4.5,5.3 2.5,5.3 0.3,7"),
    (6, "5.5,1 3.5,0 1.5,1 0,4.5 0.5,8.5 3,10 5,9.3 6,7 5,4.7 3,4.2 0.3,6"),
    (7, "0,0 6,0 2,10"),
    (7, "0,0 6,0 2.5,10 | 1.5,5 6.5,5"),
    (8, "5,1 3,0 1,1 1,3 5,6.5 5.5,8.5 3,10 0.5,8.5 1,6.5 5,3 5,1"),
    (9, "5.5,1.5 3,0 0.7,1 0,3 1.5,5 4,4.7 5.5,2 5.5,7 4,9.7 1,9.5"),
    (9, "5.5,1.5 3,0 0.7,1 0,3 1.5,5 4,4.7 5.5,1.5 5,10"),
]
DRAWINGS = [
    (digit, [np.array([at.split(",") for at in line.split()], float) for line in text.split("|")])
    for digit, text in _CORNERS
]
# Each is a matrix, and then a place, on a pad of 220 by 220.
STYLES = {
    "plain": ([[16, 0], [0, 16]], [60, 30]),
    "small": ([[4, 0], [0, 4]], [100, 90]),
    "off-centre": ([[9, 0], [0, 9]], [150, 5]),
    "slanted": ([[14, 0], [-6, 16]], [90, 30]),
    "leaning back": ([[14, 0], [4, 16]], [40, 30]),
    "thin": ([[8, 0], [0, 18]], [80, 20]),
    "wide": ([[28, 0], [0, 13]], [20, 50]),
}


def drawn(style, repeats=4):
    """Each digit and its strokes, with a hand that is never quite steady."""
    luck, (matrix, place) = np.random.default_rng(0), STYLES[style]
    return [
        (
            digit,
            [((line + luck.normal(0, 0.2, line.shape)) @ matrix + place).round() for line in lines],
        )
        for digit, lines in DRAWINGS * repeats
    ]
