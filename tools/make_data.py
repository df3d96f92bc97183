"""Write the tables in data/. Run: python -m tools.make_data"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from .environments import ROOT

DATA = ROOT / "data"
DATING_SEED = 0


def movies() -> str:
    films = {
        "fights": [3, 2, 1, 101, 95, 98],
        "kisses": [104, 100, 81, 10, 5, 2],
        "genre": ["Romance"] * 3 + ["Action"] * 3,
    }
    return pd.DataFrame(films).to_csv(index=False, lineterminator="\n")


def dating() -> str:
    """Four invented groups of people. Ice cream is the same in all of them, so it is noise."""
    # Unlike Generator, RandomState promises the same numbers in every version of NumPy.
    random = np.random.RandomState(DATING_SEED)
    groups = [  # label, flyer miles, % of time gaming
        (1, random.uniform(22_000, 60_000, 168), random.normal(2.9, 1.5, 168)),
        (1, random.normal(69_700, 6_400, 174), random.normal(9.9, 3.4, 174)),
        (2, random.normal(10_400, 5_300, 331), random.normal(3.2, 2.7, 331)),
        (3, random.normal(34_100, 9_800, 327), random.normal(10.1, 2.0, 327)),
    ]
    lines = [
        f"{max(miles, 0):.0f}\t{max(gaming, 0):.2f}\t{random.uniform(0, 1.7):.2f}\t{label}\n"
        for label, all_miles, all_gaming in groups
        for miles, gaming in zip(all_miles, all_gaming)
    ]
    return "".join(lines[row] for row in random.permutation(len(lines)))


def iris() -> str:
    source = datasets.load_iris()
    names = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
    return _as_csv(source.data, names, species=source.target_names[source.target])


def wine() -> str:
    source = datasets.load_wine()
    names = [name.replace("/od315_of_diluted_wines", "_od315") for name in source.feature_names]
    return _as_csv(source.data, names, cultivar=np.array(["A", "B", "C"])[source.target])


def _as_csv(values: Any, names: list[str], **label: Any) -> str:
    table = pd.DataFrame(values, columns=names).assign(**label)
    return table.to_csv(index=False, lineterminator="\n", float_format="%.10g")


MAKERS = {"movies.csv": movies, "dating.txt": dating, "iris.csv": iris, "wine.csv": wine}

if __name__ == "__main__":
    for name, make in MAKERS.items():
        (DATA / name).write_bytes(make().encode())
