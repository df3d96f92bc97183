"""Sort things into groups, and find the commonest."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item")  # not translated: code
Key = TypeVar("Key", bound=Hashable)  # not translated: code


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def commonest(words: Iterable[str]) -> str:
    counts = Counter(filter(None, words))
    return max(counts, key=counts.__getitem__, default="")
