"""A model behind Anthropic's, OpenAI's and Google's protocols, which notes what it is sent."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Event = dict[str, Any]
ToolCall = tuple[str, dict[str, Any]]
_SAID = "Okay."


class MockModel(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _ModelHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[str] = []
        self.calls: list[ToolCall] = []  # it makes these, one in each reply, and then only talks


class _ModelHandler(BaseHTTPRequestHandler):
    server: MockModel

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append(body)
        calls, number = self.server.calls, f"call_{len(self.server.requests)}"
        call = calls.pop(0) if calls and json.loads(body).get("tools") else None
        reply = _anthropic if "/messages" in self.path else _openai
        events = _google(call) if "/models/" in self.path else reply(call, number)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def _anthropic(call: ToolCall | None, number: str) -> list[Event]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    block: Event = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": _SAID}
    if call:
        block = {"type": "tool_use", "id": number, "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    message = {"id": number, "role": "assistant", "model": "mock", "content": [], "usage": usage}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai(call: ToolCall | None, number: str) -> list[Event]:
    content = [{"type": "output_text", "text": _SAID}]
    item = {"type": "message", "role": "assistant", "content": content}
    if call:
        space, _, name = call[0].rpartition(".")
        item = {"type": "function_call", "call_id": number, "name": name}
        item |= {"arguments": json.dumps(call[1])} | ({"namespace": space} if space else {})
    return [
        {"type": "response.created", "response": {"id": number}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": number}},
    ]


def _google(call: ToolCall | None) -> list[Event]:
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": _SAID}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]
