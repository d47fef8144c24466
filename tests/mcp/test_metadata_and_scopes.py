"""Metadata, near memories and erasing a user, through the official client."""


def test_metadata_and_where(agent, brain):
    phone = agent.store("Wants a refund", metadata={"by": "phone"})
    agent.store("Got the refund form", metadata='{"by": "email"}')
    agent.store("The refund was paid", metadata="")
    [hit] = agent("recall", query="refund", where={"by": {"$in": ["phone"]}})["memories"]
    assert hit["metadata"] == {"by": "phone"}
    assert agent("context", query="refund", where={"by": "phone"})["ids"] == [phone["id"]]
    assert len(agent.texts("recall", query="refund", where={}, session="", speaker="")) == 3
    agent("edit", id=phone["id"], metadata={"by": "post"})
    assert agent.texts("list", where={"by": "post"}) == ["Wants a refund"]
    assert agent("forget", where={"by": "post"})["total"] == 1
    assert "either ids" in agent.error("forget", where={})
    assert "operator" in agent.error("recall", query="refund", where={"by": {"$like": "p"}})


def test_long_or_odd_metadata_doesnt_spoil_a_reply(agent, brain):
    memory = brain.store("Ann rows", metadata={"page": "word " * 1000, "odd": "\\ud800\ud800"})
    [hit] = agent("recall", query="rows")["memories"]
    assert ("metadata" in hit, "metadata left out" in hit["note"]) == (False, True)
    [whole] = agent("recall", query=memory.id, offset=0)["memories"]
    assert whole["metadata"] == {"page": "word " * 1000, "odd": "\\ud800"}


def test_remember_offers_near_memories_that_the_model_can_supersede(agent, brain):
    old = agent.store("Deploys go through Jenkins")
    agent(
        "remember",
        text=["The office plant needs water", *(f"Deploys need {n} checks" for n in "abcd")],
    )
    agent.store("Deploys go through Jenkins", scope="other")
    brain.add_turn("user", "Jenkins deploys, we dropped Jenkins")
    text = "We dropped Jenkins, and Buildkite does our deploys"
    reply = agent("remember", text=text)
    near = reply["memories"][0]["near"]
    assert near[0] == {"id": old["id"], "text": "Deploys go through Jenkins"}
    assert len(near) <= 3
    assert "supersedes" in reply["note"]
    assert brain.get(old["id"]).uses == 0
    assert agent.store(text, supersedes=[old["id"]])["superseded"] == near[:1]
    assert "near" not in agent.store("Volcanoes erupt basalt")


def test_a_scopes_feedback_and_erasure(agent, brain):
    ids = {scope: agent.store("Likes tea", scope=scope)["id"] for scope in ("ann", "ben")}
    for scope in ids:
        agent("recall", query="tea", scope=scope)
    assert agent("outcome", result="good", scope="ann")["memories"][0]["id"] == ids["ann"]
    preview = agent("forget_scope", scope="ann")
    assert (preview["total"], brain.scopes()) == (1, ["ann", "ben"])
    assert "new preview" in agent.error("forget_scope", scope="ben", confirm=preview["confirm"])
    assert agent("forget_scope", scope="ann", confirm=preview["confirm"])["forgotten"] == 1
    assert brain.scopes() == ["ben"]
