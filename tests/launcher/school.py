"""A school's network on loopback: a mirror with its own certificate, a proxy, and passwords."""

import base64
import select
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

PASSWORD = "hunter2secret"
LOGIN = "Basic " + base64.b64encode(f"pupil:{PASSWORD}".encode()).decode()


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)


class Mirror(Quiet):
    def do_GET(self):
        school, name = self.server.school, self.path.strip("/")
        client = self.headers["User-Agent"].partition("/")[0]
        school.clients.add((client, self.client_address in school.tunnels))
        if self.headers["Authorization"] != LOGIN:
            self.reply(401)
        elif name.endswith(".whl"):
            self.reply(200, (school.packages / name).read_bytes())
        else:
            wheels = [wheel.name for wheel in school.packages.glob(f"{name}-*")]
            links = "".join(f'<a href="/{wheel}">{wheel}</a>' for wheel in wheels)
            self.reply(200 if wheels else 404, links.encode())

    do_HEAD = do_GET


class Proxy(Quiet):
    def do_CONNECT(self):
        """Whatever is asked for, it leads only to the mirror."""
        if self.headers["Proxy-Authorization"] != LOGIN:
            return self.reply(407)
        with socket.create_connection(self.server.school.mirror) as mirror, suppress(OSError):
            self.server.school.tunnels.add(mirror.getsockname())
            self.reply(200)
            other_end = {mirror: self.connection, self.connection: mirror}
            while data := (end := select.select(list(other_end), [], [])[0][0]).recv(65536):
                other_end[end].sendall(data)


def certificates(folder):
    """The school's authority, and the TLS settings of a server that it has signed for."""
    new = "openssl req -x509 -newkey rsa:2048 -nodes -days 2"
    for options in [
        "-subj /CN=school -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=mirror -keyout mirror.key -out mirror.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ]:
        subprocess.run(f"{new} {options}".split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "mirror.pem", folder / "mirror.key")
    return folder / "ca.pem", context


@contextmanager
def school_network(packages, folder):
    """Its `clients` are each program that reached the mirror, and whether through the proxy."""
    authority, tls = certificates(folder)
    mirror, proxy = (ThreadingHTTPServer(("127.0.0.1", 0), each) for each in (Mirror, Proxy))
    mirror.socket = tls.wrap_socket(mirror.socket, server_side=True)
    school = SimpleNamespace(
        packages=packages, mirror=mirror.server_address, tunnels=set(), clients=set()
    )
    school.pip_settings = {
        "PIP_INDEX_URL": f"https://pupil:{PASSWORD}@127.0.0.1:{mirror.server_port}/",
        "PIP_PROXY": f"http://pupil:{PASSWORD}@127.0.0.1:{proxy.server_port}",
        "PIP_CERT": str(authority),
        "REQUESTS_CA_BUNDLE": "",  # An old pip lets these override its own setting.
        "CURL_CA_BUNDLE": "",
    }
    for server in mirror, proxy:
        server.school = school
        threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield school
    finally:
        for server in mirror, proxy:
            server.shutdown()
            server.server_close()
