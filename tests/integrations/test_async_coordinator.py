"""Every integration takes the async coordinator. The chat middleware's turn is in test_clients."""

import asyncio

from pydantic_ai import Agent
from pydantic_ai.models.test import TestModel

from zenbrain_core import AsyncMemoryCoordinator, MemoryCoordinator
from zenbrain_core.integrations.langgraph import ZenBrainStore
from zenbrain_core.integrations.openai_agents import ZenBrainSession
from zenbrain_core.integrations.pydantic_ai import MemoryCapability


def test_each_framework_writes_through_it():
    async def run():
        async with AsyncMemoryCoordinator(MemoryCoordinator()) as brain:
            await ZenBrainStore(brain).aput(("ann",), "k", {"text": "Keeps bees"})
            await ZenBrainSession(brain, "s").add_items([{"role": "user", "content": "Hello"}])
            model = TestModel(call_tools=[], custom_output_text="Noted")
            await Agent(model, capabilities=[MemoryCapability(brain)]).run("I row")
            return [
                one.text async for one in brain.memories() if one.source != "turn" or one.session
            ]

    assert asyncio.run(run()) == ["Keeps bees", "Hello", "I row", "Noted"]
