"""The server's half of saving: a tab may replace only the version of a file that it has seen."""

import asyncio
from http import HTTPStatus
from typing import Any

from jupyter_client.jsonutil import json_default
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError


class CheckedSaves(AsyncLargeFileManager):
    """Saves and reads take turns, so that nothing comes between a check and its write."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turn = asyncio.Lock()

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        async with self._turn:
            seen = model.get("knn_replaces")  # sent by lab_plugins/knn-course/saving.js
            if seen and await self.file_exists(path) and seen != await self._version(path):
                raise HTTPError(HTTPStatus.CONFLICT)
            return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def get(self, path: str, content: bool = True, *more: Any, **options: Any) -> Any:
        if not content:
            return await super().get(path, content, *more, **options)  # type: ignore[no-untyped-call]
        # Jupyter takes a half-written notebook for a damaged one, and puts the old one back.
        async with self._turn:
            return await super().get(path, content, *more, **options)  # type: ignore[no-untyped-call]

    async def _version(self, path: str) -> dict[str, Any]:
        file = await self.get(path, content=False)
        return {"last_modified": json_default(file["last_modified"]), "size": file["size"]}
