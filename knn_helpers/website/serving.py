"""Show the site to a browser. It is served from memory, so no other file can be reached."""

import gzip
import hashlib
import mimetypes
import socket
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

import psutil

from ..support.errors import InputError
from ..support.language import tr
from .site import FRONT_PAGE

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_TYPES = mimetypes.MimeTypes()  # Python's own table: on Windows, the default obeys the registry


class SiteServer(ThreadingTCPServer):
    files: Mapping[str, bytes] = {}
    request_queue_size = 256  # a whole class starts at once
    daemon_threads = True
    # It lets a server start again at once. On Windows, it would let two share the port.
    allow_reuse_address = not psutil.WINDOWS

    def addresses(self) -> list[str]:
        """What to type into a browser."""
        host, port = self.socket.getsockname()
        hosts = _network_hosts() if host == EVERY_NETWORK else []
        return [f"http://{each}:{port}/" for each in hosts or [THIS_COMPUTER]]


def open_server(port: int, on_the_network: bool = False) -> SiteServer:
    """No other port is tried, because browsers keep the learners' work under the address."""
    try:
        return SiteServer((EVERY_NETWORK if on_the_network else THIS_COMPUTER, port), _Request)
    except (OSError, OverflowError) as error:
        raise InputError(
            tr(
                "Cannot serve on port {port} ({error}). Stop the program that uses it, "
                "or choose another with --port.",
                port=port,
                error=error,
            )
        ) from error


def _network_hosts() -> list[str]:
    return [
        each.address
        for addresses in psutil.net_if_addrs().values()
        for each in addresses
        if each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    ]


@cache
def _prepared(content: bytes) -> tuple[str, bytes]:
    """Its tag, by which a browser asks whether it has changed, and its compressed form."""
    return f'W/"{hashlib.sha256(content).hexdigest()}"', gzip.compress(content, 1)


class _Request(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 600

    def handle(self) -> None:
        with suppress(ConnectionError):  # someone closed the page
            super().handle()

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/")
        if not name or name.endswith("/"):
            name += FRONT_PAGE
        if name not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        content = self.server.files[name]
        tag, compressed = _prepared(content)
        is_known = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            content = compressed
            self.send_header("Content-Encoding", "gzip")
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Vary", "Accept-Encoding")  # not translated: HTTP
        self.send_header("ETag", tag)
        self.end_headers()
        if self.command == "GET" and not is_known:
            self.wfile.write(content)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Nothing: a line for each file would push the address off the screen."""
