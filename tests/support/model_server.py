"""An OpenAI-compatible server on loopback, which decodes every picture that it is sent."""

import base64
import io
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    def _parts(self, kind):
        for message in self.body["messages"]:
            content = message["content"]
            parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
            yield from (part[kind] for part in parts if part["type"] == kind)

    @property
    def text(self):
        return "\n".join(self._parts("text"))

    @property
    def pictures(self):
        urls = (part["url"] for part in self._parts("image_url"))
        data = (base64.b64decode(url.partition(";base64,")[2]) for url in urls)
        return [
            Image.open(io.BytesIO(each), formats=["PNG", "JPEG"]).convert("RGB") for each in data
        ]


@dataclass
class Raw:
    """A reply as it goes over the wire, for when the server misbehaves."""

    body: str | dict = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    drip_seconds: float = 0  # between bytes


def completion(content, usage=(100, 20), finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Raw({"choices": [choice], "usage": counts})


def streamed(content, reasoning="", whole=True):
    def pieces(name, text):
        return [{name: text[at : at + 7]} for at in range(0, len(text), 7)]

    deltas = pieces("reasoning_content", reasoning) + pieces("content", content)
    events = [{"choices": [{"delta": delta}]} for delta in deltas]
    if whole:
        events.append({"choices": [{"delta": {}, "finish_reason": "stop"}]})
        events.append({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20}})
    lines = [*map(json.dumps, events), *["[DONE]"] * whole]
    return Raw(
        "".join(f"data: {line}\n\n" for line in lines), 200, {"Content-Type": "text/event-stream"}
    )


class ModelServer:
    """Each reply is text, a Raw, or a function of the request. The last one is repeated."""

    def __init__(self, *replies):
        self.requests = []
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                headers = {name.lower(): value for name, value in self.headers.items()}
                outer.requests.append(request := Request(self.path, headers, body))
                reply = replies[min(len(outer.requests), len(replies)) - 1]
                reply = reply(request) if callable(reply) else reply
                with suppress(ConnectionError):
                    usual = streamed if body.get("stream") else completion
                    self.answer(reply if isinstance(reply, Raw) else usual(reply))

            def answer(self, reply):
                text = reply.body if isinstance(reply.body, str) else json.dumps(reply.body)
                data = text.encode()
                self.send_response(reply.status)
                usual = {"Content-Type": "application/json", "Content-Length": len(data)}
                for name, value in (usual | reply.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                for piece in [bytes([byte]) for byte in data] if reply.drip_seconds else [data]:
                    self.wfile.write(piece)
                    time.sleep(reply.drip_seconds)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
