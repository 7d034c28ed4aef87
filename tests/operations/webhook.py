"""A webhook on loopback that keeps what it is sent."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        status, body = self.server.replies.pop(0) if self.server.replies else (200, b"ok")
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def webhook(monkeypatch):
    """`received` holds the bodies. It gives the (status, body) answers in `replies` first, and then accepts."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.received, server.replies = [], []
        monkeypatch.setenv("WINNOW_ALERT_WEBHOOK", f"http://127.0.0.1:{server.server_port}/hook?token=s3cret")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
