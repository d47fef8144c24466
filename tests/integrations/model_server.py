"""A model's server on the loopback interface, which refuses what real servers refuse."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PIECES = ["It is", " Mi", "so."]
ANSWER = "".join(PIECES)


def completion():
    head = {"id": "c", "model": "m", "created": 1}
    deltas = [{"role": "assistant"}, *({"content": one} for one in PIECES), {}]
    choices = [
        {"index": 0, "delta": one, "finish_reason": None if one else "stop"} for one in deltas
    ]
    message = {"role": "assistant", "content": ANSWER}
    return (
        head | {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]},
        [head | {"object": "chat.completion.chunk", "choices": [one]} for one in choices],
    )


def response():
    part = {"type": "output_text", "text": ANSWER, "annotations": []}
    item = {"id": "i", "type": "message", "role": "assistant", "content": [part]}
    whole = {"id": "r", "object": "response", "output": [item]}
    at = {"output_index": 0, "content_index": 0, "item_id": "i", "sequence_number": 0}
    return whole, [
        {"type": "response.created", "response": whole | {"output": []}},
        {"type": "response.output_item.added", "item": item | {"content": []}, **at},
        {"type": "response.content_part.added", "part": part | {"text": ""}, **at},
        *({"type": "response.output_text.delta", "delta": one, **at} for one in PIECES),
        {"type": "response.completed", "response": whole},
    ]


def message():
    usage = {"input_tokens": 1, "output_tokens": 1}
    head = {"id": "m", "type": "message", "role": "assistant", "model": "m", "usage": usage}
    blocks = [
        ({"type": "thinking", "thinking": ""}, [{"type": "thinking_delta", "thinking": "Hm."}]),
        ({"type": "text", "text": ""}, [{"type": "text_delta", "text": one} for one in PIECES]),
    ]
    events = [{"type": "message_start", "message": head | {"content": []}}]
    for index, (block, deltas) in enumerate(blocks):
        events += [{"type": "content_block_start", "index": index, "content_block": block}]
        events += [{"type": "content_block_delta", "index": index, "delta": one} for one in deltas]
        events += [{"type": "content_block_stop", "index": index}]
    events += [{"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage}]
    whole = head | {"content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn"}
    return whole, [*events, {"type": "message_stop"}]


class ModelHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.seen.append(body)
        api = self.path.split("/")[-1]
        roles = [one["role"] for one in body.get("messages", [])]
        if "system" in (roles if api == "messages" else roles[1:]) or body["model"] == "gone":
            return self.send(400, "application/json", '{"error": {"message": "Refused"}}')
        whole, events = {"completions": completion, "responses": response, "messages": message}[
            api
        ]()
        if not body.get("stream"):
            return self.send(200, "application/json", json.dumps(whole))
        text = "".join(
            (f"event: {one['type']}\n" if "type" in one else "") + f"data: {json.dumps(one)}\n\n"
            for one in (events[:-3] if body["model"] == "cut" else events)
        )
        return self.send(200, "text/event-stream", text)

    def send(self, status, kind, text):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """The server has its address in `url`, and the bodies that it was sent in `seen`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), ModelHandler) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
