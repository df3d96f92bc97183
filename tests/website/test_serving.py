"""Fetching Python for the site, and showing the site, with stand-ins for npm and the network."""

import gzip
import hashlib
import sys
import threading
from http.client import HTTPConnection

import pytest

from knn_helpers import website as handouts
from knn_helpers.support.errors import InputError
from knn_helpers.website import fetching, folder, serving

WRITE = (sys.executable, "-c", "open('it.tgz', 'w').write('whole')", "it@1")
WHOLE = hashlib.sha256(b"whole").hexdigest()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(fetching, "cache_folder", lambda: cache)
    return cache


def test_a_package_is_fetched_once_and_again_if_the_cache_is_damaged(cache):
    (cache / "it.tgz").write_text("half")
    assert fetching.Pinned(WRITE, "it.tgz", WHOLE).fetch() == b"whole"
    assert fetching.Pinned(("no-npm-here", "it@1"), "it.tgz", WHOLE).fetch() == b"whole"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (WRITE, "wrong SHA-256"),
        (("no-npm-here", "it@1"), "no-npm-here is not installed"),
        ((sys.executable, "-c", "raise SystemExit('offline')"), "offline"),
    ],
)
def test_a_package_that_does_not_come_whole_is_not_kept(cache, command, cause):
    with pytest.raises(fetching.NotFetched, match=cause):
        fetching.Pinned(command, "it.tgz", "0" * 64).fetch()
    assert list(cache.iterdir()) == []


def test_without_npm_the_site_is_built_with_no_python(cache, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(handouts, "build_site", lambda site: {"index.html": b"", **site.python})
    with pytest.raises(SystemExit, match="Nothing was written.*npm is not installed"):
        handouts.main([str(tmp_path / "site"), "--require-python"])
    handouts.main([str(tmp_path / "site")])
    assert "will not run on this site" in capsys.readouterr().out
    assert [path.name for path in (tmp_path / "site").glob("[!.]*")] == ["index.html"]


def test_a_build_without_python_does_not_block_the_next(tmp_path):
    for files in {"a": b"1", "python/b": b"2"}, {"a": b"1"}, {"a": b"1", "python/b": b"3"}:
        folder.write_files(tmp_path, files)
    assert (tmp_path / "python/b").read_bytes() == b"3"


@pytest.mark.slow
def test_only_the_sites_files_are_served_and_only_to_this_computer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marks.csv").write_text("private")
    with serving.open_server(0) as server:
        server.files = {"index.html": b"front", "downloads/a b.ipynb": b"lesson"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host, port = server.server_address
        assert server.addresses() == [f"http://127.0.0.1:{port}/"] and host == "127.0.0.1"

        def get(path, headers=()):
            connection = HTTPConnection(host, port)
            connection.request("GET", path, headers=dict(headers))
            return connection.getresponse()

        assert get("/").read() == b"front" and get("/downloads/a%20b.ipynb?x").read() == b"lesson"
        assert gzip.decompress(get("/", {"Accept-Encoding": "gzip"}).read()) == b"front"
        assert get("/", {"If-None-Match": get("/").headers["ETag"]}).status == 304
        for path in "/marks.csv", "/downloads/", "/downloads/../marks.csv", "/.knn-handouts":
            assert get(path).status == 404
        with pytest.raises(InputError, match=f"port {port} .*--port"):
            serving.open_server(port)
        server.shutdown()


def test_the_network_is_served_if_asked(monkeypatch):
    monkeypatch.setattr(serving, "SiteServer", lambda address, handler: address)
    assert serving.open_server(8000, on_the_network=True) == ("0.0.0.0", 8000)
