"""What the launcher records in a copy's metadata. Both records are stored formats."""

from typing import Any, NamedTuple

Metadata = Any

_ORIGIN, _UPGRADE = "knn_origin", "knn_upgrade"


class Source(NamedTuple):
    """An old copy that an upgrade took work from."""

    path: str  # from the upgrade's folder
    typed: list[str]  # the fingerprints of the cells that it took


def stamp_origin(metadata: Metadata, lesson: str, cells: dict[str, str]) -> None:
    metadata[_ORIGIN] = {"lesson": lesson, "cells": dict(cells)}


def stamped_lesson(metadata: Metadata) -> str:
    """The file name of the course's notebook that this is a copy of, if it says."""
    match metadata.get(_ORIGIN):
        case {"lesson": str(lesson)}:
            return lesson
    return ""


def stamped_cells(metadata: Metadata) -> dict[str, str] | None:
    """The id and fingerprint of each of that notebook's cells, as they were handed out."""
    match metadata.get(_ORIGIN):
        case {"lesson": str(), "cells": dict(cells)}:
            return dict(cells)
    return None


def stamp_upgrade(metadata: Metadata, number: int, sources: list[Source]) -> None:
    first, *others = ({"from": source.path, "typed": source.typed} for source in sources)
    metadata[_UPGRADE] = {"version": 1, "number": number, **first, "also": others}


def stamped_upgrades(metadata: Metadata) -> int:
    return int(metadata.get(_UPGRADE, {}).get("number", 0))


def stamped_sources(metadata: Metadata) -> list[Source]:
    """Version 0.2.0 wrote no "also"."""
    stamp = metadata.get(_UPGRADE, {})
    sources = [stamp, *stamp.get("also", [])] if "from" in stamp else []
    return [Source(source["from"], source.get("typed", [])) for source in sources]
