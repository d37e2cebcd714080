"""A Hugging Face Hub on the loopback interface, with an empty cache."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants

from indicqe.backbone.hub import resolve_commit

COMMIT = "a" * 40


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        name, _, file_reference = self.path.lstrip("/").partition("/resolve/")
        filename = file_reference.partition("/")[2]
        hub.requests.append((self.command, name, filename))
        path = hub.models[name] / filename if name in hub.models else None
        body, headers = b"", {"X-Repo-Commit": hub.commit}
        if hub.failure_status or filename in hub.forbidden_files:
            status, headers = hub.failure_status or 403, {}
        elif path and path.is_file():
            status, body = 200, path.read_bytes()
            headers["ETag"] = hashlib.sha256(body).hexdigest()
        elif "/tree/" in self.path:
            directory = hub.models[self.path.removeprefix("/api/models/").partition("/tree/")[0]]
            entry = {"type": "file", "size": 1, "oid": COMMIT}
            listing = [entry | {"path": file.name} for file in directory.iterdir()]
            status, body = 200, json.dumps(listing).encode()
        elif hub.is_mirror:
            status, headers = 404, {}
        else:
            status, headers["X-Error-Code"] = 404, "EntryNotFound" if path else "RepoNotFound"
        self.send_response(status)
        for key, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(key, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


class FakeHub(ThreadingHTTPServer):
    """Serves the directories in `models` by name, or returns `failure_status` to every request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.models: dict[str, Path] = {}
        self.commit = COMMIT
        self.failure_status = None
        self.forbidden_files = set()
        self.is_mirror = False  # returns 404 without the hub's headers
        self.requests = []

    def reset_client(self):
        """Clear the request log and the in-memory cache of commits, as in a new process."""
        self.requests.clear()
        resolve_commit.cache_clear()

    def list_downloads(self):
        """Return the file names of all GET requests."""
        return {filename for method, _, filename in self.requests if method == "GET"}


@contextmanager
def serve_fake_hub(cache_directory):
    """Yield a `FakeHub` that huggingface_hub uses, caching in `cache_directory`."""
    with FakeHub() as hub, pytest.MonkeyPatch.context() as patch:
        endpoint = f"http://127.0.0.1:{hub.server_port}"
        url_template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url_template)
        patch.setattr(constants, "ENDPOINT", endpoint)
        patch.setattr(constants, "HF_HUB_CACHE", str(cache_directory))
        patch.setattr(constants, "HF_HUB_OFFLINE", False)
        patch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        patch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        hub.reset_client()
        try:
            yield hub
        finally:
            hub.shutdown()
            hub.reset_client()
