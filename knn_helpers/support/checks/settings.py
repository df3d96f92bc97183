"""Check k, the metric and other settings."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr

# Every metric is a Minkowski distance with some power p.
POWERS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}


def check_k(k: Any, rows: int | None = None) -> None:
    """Refuse a k that is not a whole number from 1 to the number of rows."""
    if is_whole(k) and k >= 1 and (rows is None or k <= rows):
        return
    if rows is None:
        raise InputError(
            tr(
                "k = {k} will not work: use a whole number from 1 to the number of training rows.",
                k=as_literal(k),
            )
        )
    raise InputError(
        tr(
            "k = {k} will not work: use a whole number from 1 to {rows}, the number of training "
            "rows.",
            k=as_literal(k),
            rows=rows,
        )
    )


def check_choice(name: str, value: Any, choices: Collection[str | None]) -> None:
    """Refuse a setting that is not one of its choices."""
    if not isinstance(value, str | None) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(
            tr(
                "{name} = {value!r} is unknown. Choose one of {choices}.",
                name=name,
                value=value,
                choices=listed,
            )
        )


def as_power(metric: Any, p: Any) -> float:
    """The Minkowski power that a metric stands for."""
    check_choice("metric", metric, [*POWERS, "minkowski"])
    if metric != "minkowski":
        if p is not None:
            raise InputError(
                tr("p = {p} only goes with metric='minkowski', not {metric!r}.", p=p, metric=metric)
            )
        return POWERS[metric]
    if isinstance(p, bool) or not isinstance(p, Real) or not float(p) >= 1:
        raise InputError(
            tr("metric='minkowski' needs a p of 1 or more, such as p=3, not p = {p!r}.", p=p)
        )
    return float(p)


def as_generator(seed: Any) -> np.random.Generator:
    """A source of random numbers that gives the same numbers for the same seed."""
    if not is_whole(seed) or seed < 0:
        raise InputError(
            tr("seed = {seed} will not work: use a whole number, 0 or more.", seed=as_literal(seed))
        )
    return np.random.default_rng(seed)


def is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def as_literal(value: Any) -> str:
    """A value as a person would type it: 3, not np.int64(3)."""
    return repr(value.item() if isinstance(value, np.generic) else value)
