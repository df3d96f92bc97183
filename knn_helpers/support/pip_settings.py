"""Tell uv what is set for pip. course.py runs this file, before anything is installed."""

import ast
from collections.abc import Mapping
from pathlib import Path


def read_pip_settings(listing: str) -> dict[str, str]:
    """What `pip install` would heed, from the output of `pip config list`."""
    lines = [line.partition("=") for line in listing.splitlines()]
    settings = {}
    for section in "global.", "install.", ":env:.":  # A later one overrides an earlier one.
        for key, _, quoted in lines:
            if key.startswith(section) and (value := ast.literal_eval(quoted)):
                settings[key.removeprefix(section)] = value
    return settings


def uv_variables(pip: Mapping[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    """Variables, not options: an address may hold a password, and anyone can read a command."""
    bundle = environment.get("REQUESTS_CA_BUNDLE") or environment.get("CURL_CA_BUNDLE", "")
    certificates = _expanded(pip.get("cert", bundle))
    # pip passes over a folder that is not there, and uv would stop.
    links = map(_expanded, pip.get("find-links", "").split())
    variables = {
        "UV_DEFAULT_INDEX": pip.get("index-url"),
        "UV_EXTRA_INDEX_URL": " ".join(pip.get("extra-index-url", "").split()),
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # pip's rule: the best version in any index
        "UV_FIND_LINKS": ",".join(link for link in links if "://" in link or Path(link).exists()),
        "UV_CONSTRAINT": " ".join(pip.get("constraint", "").split()),
        "UV_INSECURE_HOST": " ".join(pip.get("trusted-host", "").split()),
        "UV_HTTP_TIMEOUT": pip.get("timeout", pip.get("default-timeout", "")).partition(".")[0],
        "UV_SYSTEM_CERTS": "true",  # A school's own authority is in the system's store.
        "SSL_CERT_DIR" if Path(certificates).is_dir() else "SSL_CERT_FILE": certificates,
        "SSL_CLIENT_CERT": _expanded(pip.get("client-cert", "")),
        "HTTP_PROXY": pip.get("proxy"),
        "HTTPS_PROXY": pip.get("proxy"),
    }
    return {name: value for name, value in variables.items() if value}


def uv_options(pip: Mapping[str, str]) -> list[str]:
    """For the setting that uv has no variable for."""
    no_index = pip.get("no-index", "").lower() in ("1", "y", "yes", "t", "true", "on")
    return ["--no-index"] if no_index else []


def _expanded(path: str) -> str:
    return str(Path(path).expanduser()) if path.startswith("~") else path
