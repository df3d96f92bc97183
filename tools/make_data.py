"""Write the tables in data/. Run: python -m tools.make_data"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from .environments import ROOT

DATA = ROOT / "data"
DATING_SEED = BIRDS_SEED = 0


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


def example_birds() -> str:
    """Invented birds, with what real tables have: an id, a column of words, and missing values."""
    random = np.random.RandomState(BIRDS_SEED)
    kinds = [  # species, birds, wing, mass, chances of each beach
        ("gull", 90, (38, 3.5), (720, 170), [0.5, 0.3, 0.2]),
        ("kittiwake", 40, (32, 2.5), (420, 80), [0.1, 0.7, 0.2]),
        ("tern", 70, (28, 2.5), (260, 70), [0.1, 0.2, 0.7]),
    ]
    birds = [
        [
            f"{random.normal(*wing):.1f}",
            f"{random.normal(*mass):.0f}" if random.uniform() > 0.06 else "",
            random.choice(["harbour", "north", "south"], p=beaches),
            species,
        ]
        for species, count, wing, mass, beaches in kinds
        for _ in range(count)
    ]
    shuffled = [birds[row] for row in random.permutation(len(birds))]
    lines = [",".join([str(101 + row), *bird]) for row, bird in enumerate(shuffled)]
    return "\n".join(["id,wing cm,mass g,beach,species", *lines, ""])


def _as_csv(values: Any, names: list[str], **label: Any) -> str:
    table = pd.DataFrame(values, columns=names).assign(**label)
    return table.to_csv(index=False, lineterminator="\n", float_format="%.10g")


MAKERS = {
    "movies.csv": movies,
    "dating.txt": dating,
    "iris.csv": iris,
    "wine.csv": wine,
    "example_birds.csv": example_birds,
}

if __name__ == "__main__":
    for name, make in MAKERS.items():
        (DATA / name).write_bytes(make().encode())
