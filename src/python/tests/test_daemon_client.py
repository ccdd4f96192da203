"""What stands between a worker and the daemon: an ingress, its sign-in page and its certificate."""

import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from landed._daemon import Daemon, Unanswered


class Ingress(BaseHTTPRequestHandler):
    """Answers with the status that the path ends in."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.send_response(int(self.path[-3:]))
        self.send_header("Location", "/sign-in/204")
        self.end_headers()

    def do_GET(self):
        self.server.paths.append(self.path)


@pytest.fixture(scope="module")
def ingress(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ingress")
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    command = f"openssl req -x509 {key} -out ca.pem -subj /CN=ingress -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "ca.pem", folder / "key.pem")
    with HTTPServer(("127.0.0.1", 0), Ingress) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url, server.ca_file = f"https://127.0.0.1:{server.server_port}/landed/", folder / "ca.pem"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("status", [200, 302, 404, 409, 502])
def test_an_answer_that_is_not_landeds_stops_no_job_drops_no_report_and_is_not_followed(ingress, status):
    ingress.paths = []
    with pytest.raises(Unanswered, match=f"answered HTTP {status}, and not as Landed does"):
        Daemon(ingress.url, "token", ingress.ca_file).post(str(status), {})
    assert ingress.paths == [f"/landed/api/v1/{status}"]


def test_a_certificate_that_is_not_trusted_names_the_fix(ingress):
    with pytest.raises(Unanswered, match=r"self.signed.*set LANDED_CA_FILE"):
        Daemon(ingress.url).post("204", {})
