"""An async language model, under the sync and the async coordinator."""

import asyncio
from contextlib import suppress

import httpx2
import openai
import pytest

from tests.integrations.model_server import ANSWER, serving
from zenbrain_core import AsyncMemoryCoordinator, MemoryCoordinator, ModelWarning

SAID = "The boiler broke down on Monday, and a plumber comes on Friday."


def summary(brain):
    brain.add_turn("Ann", SAID)
    return brain.end_conversation().text


@pytest.mark.parametrize("within_a_loop", [False, True])
def test_the_sync_coordinator_awaits_the_openai_client_on_one_loop(within_a_loop):
    loops = []

    async def llm(prompt):
        loops.append(asyncio.get_running_loop())
        return (await client.responses.create(model="m", input=prompt)).output_text

    async def blocking():
        return summary(brain)

    with serving() as server, MemoryCoordinator(llm=llm) as brain:
        http = httpx2.AsyncClient(trust_env=False, verify=False)
        client = openai.AsyncOpenAI(api_key="none", base_url=server.url, http_client=http)
        for _ in range(2):
            assert (asyncio.run(blocking()) if within_a_loop else summary(brain)) == ANSWER
    assert len(set(loops)) == 1


def test_the_async_coordinator_awaits_it_on_the_callers_loop():
    async def run():
        async def llm(prompt):
            return f"The same loop: {asyncio.get_running_loop() is loop}"

        loop = asyncio.get_running_loop()
        async with AsyncMemoryCoordinator(MemoryCoordinator(llm=llm)) as brain:
            await brain.add_turn("Ann", SAID)
            return (await brain.end_conversation()).text

    assert asyncio.run(run()) == "The same loop: True"


def test_one_that_raises_is_done_without():
    async def llm(prompt):
        raise TimeoutError

    with MemoryCoordinator(llm=llm) as brain, pytest.warns(ModelWarning, match="TimeoutError"):
        assert SAID in summary(brain)


def test_a_loop_that_ends_while_the_model_thinks_leaves_no_thread_waiting():
    async def llm(prompt):
        asked.set()
        await asyncio.Event().wait()

    async def run():
        call = asyncio.ensure_future(AsyncMemoryCoordinator(brain).end_conversation())
        await asked.wait()
        call.cancel()
        with suppress(asyncio.CancelledError):
            await call

    asked = asyncio.Event()
    with MemoryCoordinator(llm=llm) as brain:
        brain.add_turn("user", SAID)
        with pytest.warns(ModelWarning, match="Cancelled"):
            asyncio.run(run())
