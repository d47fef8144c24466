import pytest
from mcp.shared.exceptions import MCPError


def test_resources_hold_the_profile_and_the_briefing(agent, brain):
    brain.add_turn("user", "I am allergic to peanuts")
    brain.handoff("The parser is half done")
    call, client = agent.portal.call, agent.client
    texts = {
        one.name: call(client.read_resource, one.uri).contents[0].text
        for one in call(client.list_resources).resources
    }
    assert "peanuts" in texts["profile"]
    assert "half done" in texts["briefing"]
    with pytest.raises(MCPError, match="no resource"):
        call(client.read_resource, "zenbrain://other")


@pytest.mark.parametrize(("packs", "tool"), [("core", "remember"), ("continuity", "handoff")])
def test_prompts_name_only_tools_that_the_server_has(serve, brain, packs, tool):
    brain.handoff("The parser is half done")
    agent = serve(brain, names=packs)
    call, client = agent.portal.call, agent.client
    texts = {
        one.name: call(client.get_prompt, one.name).messages[0].content.text
        for one in call(client.list_prompts).prompts
    }
    assert "half done" in texts["resume"]
    assert f"the {tool} tool" in texts["handoff"]
