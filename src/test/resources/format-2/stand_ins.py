"""Plays Slack, PagerDuty and a receiver that is down on one loopback port, and prints what PagerDuty is sent."""

import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STATUS = {"/slack": 200, "/pagerduty": 202, "/down": 503}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/pagerduty":
            print(body.decode(), flush=True)
        self.send_response(STATUS[self.path])
        self.send_header("Content-Length", "0")
        self.end_headers()


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), StandIn).serve_forever()
