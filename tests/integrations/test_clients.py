"""The chat middleware around the real openai and anthropic clients, and around plain HTTP."""

import asyncio
import copy
import inspect
import json
import threading
from functools import partial

import anthropic
import httpx2
import openai
import pytest

from tests.integrations.model_server import ANSWER, serving
from zenbrain_core import AsyncMemoryCoordinator, MemoryCoordinator
from zenbrain_core.integrations.chat import with_memory

FACT, QUESTION = "My cat is called Miso", "What is my cat called?"
ASKED = [{"role": "user", "content": QUESTION}]
EXCHANGE = [("user", QUESTION), ("assistant", ANSWER)]
ARGUMENTS = {
    "chat": {"messages": [{"role": "system", "content": "Be brief."}, *ASKED]},
    "responses": {"input": QUESTION, "instructions": "Be brief."},
    "anthropic": {"messages": ASKED, "system": "Be brief.", "max_tokens": 9},
}


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def brain():
    with MemoryCoordinator() as brain:
        brain.store(FACT)
        yield brain


@pytest.fixture
def http():
    with httpx2.Client(trust_env=False, verify=False) as http:
        yield http


def turns(brain):
    return [(one.speaker, one.text) for one in brain.memories() if one.session]


def resource(server, api, http):
    is_async = isinstance(http, httpx2.AsyncClient)
    options = {"api_key": "none", "base_url": server.url, "http_client": http, "max_retries": 0}
    if api == "anthropic":
        return (anthropic.AsyncAnthropic if is_async else anthropic.Anthropic)(**options).messages
    client = (openai.AsyncOpenAI if is_async else openai.OpenAI)(**options)
    return client.chat.completions if api == "chat" else client.responses


def instructions(body):
    return body.get("system") or body.get("instructions") or body["messages"][0]["content"]


def call(brain, methods, way, **arguments):
    if way == "helper":
        return with_memory(brain, methods.stream)(**arguments)
    create = (methods.with_raw_response if way == "raw" else methods).create
    return with_memory(brain, create)(**arguments, stream=way == "stream")


@pytest.mark.parametrize("way", ["whole", "stream", "helper", "raw"])
@pytest.mark.parametrize("api", ARGUMENTS)
def test_a_sync_client(server, brain, http, api, way):
    arguments = copy.deepcopy(ARGUMENTS[api])
    reply = call(brain, resource(server, api, http), way, model="m", **arguments)
    if way in ("stream", "helper"):
        with reply as events:
            assert len(list(events)) > 3
    else:
        assert ANSWER in (reply.parse() if way == "raw" else reply).to_json()
    assert arguments == ARGUMENTS[api]
    assert instructions(server.seen[0]).startswith("Be brief.\n\n<memory>")
    assert FACT in instructions(server.seen[0])
    assert turns(brain) == EXCHANGE


@pytest.mark.parametrize("way", ["whole", "stream", "helper", "raw"])
@pytest.mark.parametrize("api", ARGUMENTS)
def test_an_async_client_with_the_async_coordinator_never_blocks_the_loop(server, api, way):
    threads = []

    def embedder(texts):
        threads.append(threading.current_thread())
        return [[1.0, len(text)] for text in texts]

    async def run(brain):
        async with httpx2.AsyncClient(trust_env=False, verify=False) as http:
            reply = call(brain, resource(server, api, http), way, model="m", **ARGUMENTS[api])
            reply = await reply if inspect.isawaitable(reply) else reply
            if way in ("stream", "helper"):
                async with reply as events:
                    assert len([event async for event in events]) > 3

    with MemoryCoordinator(embedder=embedder) as brain:
        brain.store(FACT)
        threads.clear()
        asyncio.run(run(AsyncMemoryCoordinator(brain)))
        assert turns(brain) == EXCHANGE
    assert FACT in instructions(server.seen[0])
    assert threads
    assert threading.current_thread() not in threads


@pytest.mark.parametrize("api", ARGUMENTS)
def test_a_helpers_stream_that_is_cut_short_stores_the_question_alone(server, brain, http, api):
    with call(
        brain, resource(server, api, http), "helper", model="cut", **ARGUMENTS[api]
    ) as events:
        assert list(events)
    assert turns(brain) == EXCHANGE[:1]


def test_anthropics_text_stream_with_no_system_prompt(server, brain, http):
    stream = with_memory(brain, resource(server, "anthropic", http).stream)
    with stream(model="m", max_tokens=9, messages=ASKED) as events:
        assert "".join(events.text_stream) == ANSWER
    assert FACT in server.seen[0]["system"]
    assert turns(brain) == EXCHANGE


def test_cached_system_blocks_stay_first_and_a_tool_result_is_no_turn(server, brain, http):
    cached = {"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}
    create = partial(resource(server, "anthropic", http).create, model="m", system=[cached])
    chat = with_memory(brain, create)
    chat(messages=ASKED, max_tokens=9)
    used = {"type": "tool_use", "id": "t", "name": "look", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "42"}
    history = [{"role": "assistant", "content": [used]}, {"role": "user", "content": [result]}]
    chat(messages=ASKED + history, max_tokens=9, system=server.seen[0]["system"])
    for body in server.seen:
        own, added = body["system"]
        assert (own, FACT in added["text"]) == (cached, True)
    assert [text for speaker, text in turns(brain) if speaker == "user"] == [QUESTION]


def test_a_chain_of_responses_has_the_context_in_no_input(server, brain, http):
    create = with_memory(brain, resource(server, "responses", http).create)
    first = create(model="m", input=QUESTION)
    result = [{"type": "function_call_output", "call_id": "t", "output": "42"}]
    create(model="m", input=result, previous_response_id=first.id)
    assert [body["input"] for body in server.seen] == [QUESTION, result]
    assert all(FACT in body["instructions"] for body in server.seen)


@pytest.mark.parametrize(
    ("read", "body", "stored"),
    [
        (lambda reply: reply, {}, EXCHANGE),
        (lambda reply: reply.text, {}, EXCHANGE),
        (lambda reply: reply.text, {"stream": True}, EXCHANGE),
        (lambda reply: reply.iter_lines(), {"stream": True}, EXCHANGE),
        (lambda reply: reply, {"stream": True}, EXCHANGE[:1]),
        (lambda reply: reply, {"model": "gone"}, []),
    ],
)
@pytest.mark.parametrize("path", ["completions", "messages"])
def test_no_http_body_becomes_a_turn(server, brain, http, path, read, body, stored):
    def post(**sent):
        return read(http.post(f"{server.url}/{path}", json={"model": "m"} | sent | body))

    reply = with_memory(brain, post)(**ARGUMENTS["chat" if path == "completions" else "anthropic"])
    assert not hasattr(reply, "__next__") or list(reply)
    assert turns(brain) == stored


def test_a_models_own_json_is_stored_whole(brain):
    quiz = json.dumps({"choices": ["Miso", "Tofu"], "message": "Pick one"})
    with_memory(brain, lambda messages: quiz)(ASKED)
    assert turns(brain)[-1] == ("assistant", quiz)
