"""One settings file, as each front end reads it. The endpoint is a mock on loopback."""

import json
import os
import subprocess
import sys
import threading
from dataclasses import asdict
from datetime import UTC
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import anyio
import huggingface_hub
import mcp.client.stdio  # noqa: F401 (it keeps the stderr that it finds, and capsys has no file)
import pytest
from mcp import Client, StdioServerParameters

from zenbrain_core import Config, ModelWarning
from zenbrain_core.cli import hook_command
from zenbrain_core.embeddings import OnnxEmbedder
from zenbrain_core.mcp.tenants import Tenants
from zenbrain_core.workspace import Workspace
from zenbrain_playground import server
from zenbrain_playground.session import Session

CAR, KEY, MINILM = "My car broke down on the highway", "sk-secret-4711", "Xenova/all-MiniLM-L6-v2"


@pytest.fixture
def mine(home):
    (home / ".zenbrain").mkdir()
    return home / ".zenbrain" / "settings.toml"


@pytest.fixture
def theirs(project):
    return project / ".zenbrain" / "settings.toml"


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        status, choice = self.server.status, self.server.choice
        if choice is None:
            self.server.done.wait()
            return
        reply = {"choices": [choice]}
        if status != 200:
            reply = {"error": {"message": f"wrong key: {self.headers['Authorization']}"}}
        elif self.path == "/v1/embeddings":
            vectors = [[1, 0] if "car" in t or "vehicle" in t else [0, 1] for t in body["input"]]
            extra = [0] * len(body["model"])
            data = [{"index": at, "embedding": one + extra} for at, one in enumerate(vectors)]
            reply = {"data": data[::-1]}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setenv("MODEL_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as mock:
        mock.keys, mock.status, mock.done = [], 200, threading.Event()
        mock.choice = {"message": {"content": "They chose Lisbon."}, "finish_reason": "stop"}
        mock.table = f'url = "http://127.0.0.1:{mock.server_port}/v1"\nmodel = "small"\n'
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        yield mock
        mock.done.set()
        mock.shutdown()


def summary():
    with Workspace.open() as workspace:
        workspace.brain.add_turn("Ana", "We will hold the offsite in Lisbon", session="s")
        return workspace.brain.end_conversation("s").text


def test_every_field_of_the_config_can_be_given(mine):
    config = Config(capacity=7, replay=False)
    keys = {}
    for name, field in asdict(config).items():
        is_table = isinstance(field, dict)
        keys |= {f"{name}.{key}": field[key] for key in field} if is_table else {name: field}
    mine.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    with Workspace.open() as workspace:
        assert workspace.brain.engine.config == config


def test_a_projects_values_win_in_its_own_store_only(mine, theirs, ask, zenbrain):
    mine.write_text("replay = false\n[ranking]\ngraph = 0.5\nnames = 1\n")
    theirs.write_text("[ranking]\ngraph = 0.7\n")
    ask("remember", "--global", CAR)
    with Workspace.open() as workspace:
        configs = [engine.config for engine in workspace.engines]
    assert [(one.replay, one.ranking.graph, one.ranking.names) for one in configs] == [
        (False, 0.7, 1),
        (False, 0.5, 1),
    ]
    own, shared = (store["settings"] for store in ask("status")["stores"])
    assert {"key": "ranking.graph", "value": 0.7, "file": str(theirs)} in own
    assert {"key": "replay", "value": False, "file": str(mine)} in own
    assert {one["file"] for one in shared} == {str(mine)}
    assert f"{theirs}\n{'':16}ranking.graph = 0.7\n" in zenbrain("status").out


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("repaly = false", "'repaly' is no setting: did you mean replay?"),
        ("[ranking]\nreplay = false", "'ranking.replay' is no setting: it belongs above"),
        ('replay = "no"', "replay must be true or false"),
        ("capacity = true", "capacity must be a whole number"),
        ("ranking = 3", "ranking must be a table"),
        ("[ranking]\nb = 2", "Ranking.b must be between 0 and 1"),
        ("[ranking]\nb = nan", "Ranking.b must be a finite number"),
        ("[replay_parameters]\nper_sleep = 1.5", "replay_parameters.per_sleep must be a whole"),
        ("[fsrs_parameters]\nweights = [1]", "in [fsrs_parameters], "),
        ("replay = False", "is not valid TOML: Invalid value (at line 1"),
        ("[embedder]", "in [embedder], model is missing"),
        ("[llm]\nmodel = 'm'", "in [llm], url must"),
        (f"[llm]\napi_key = '{KEY}'", "'llm.api_key' is no setting: did you mean api_key_env?"),
        (f"[embedder]\nmodel = 'm'\nurl = 'http://{KEY}@localhost'", "url must"),
        (f"[llm]\nmodel = 'm'\nurl = 'http://localhost'\napi_key_env = '{KEY}'", "not the key"),
    ],
)
def test_a_mistake_is_named_with_its_file(mine, zenbrain, text, said):
    mine.write_text(text)
    code, out, err = zenbrain("status")
    assert (code, out) == (2, "")
    assert said in err
    assert str(mine) in err
    assert KEY not in err


def test_a_file_as_windows_saves_it(mine, ask, zenbrain):
    mine.write_bytes("replay = false\r\n".encode("utf-8-sig"))
    assert ask("status")["stores"][0]["settings"][0]["value"] is False
    mine.write_bytes("replay = false\r\n".encode("utf-16"))
    assert "save it as UTF-8" in zenbrain("status").err


@pytest.mark.parametrize(
    "text",
    ["capacity = 1", "redaction = false", "quarantine = false", "embedder.model = 'm'", "[llm]"],
)
@pytest.mark.parametrize("flags", [[], ["--db", ".zenbrain/brain.db"]])
def test_a_clone_is_not_trusted(theirs, ask, zenbrain, text, flags):
    for fact in (CAR, "Dana is allergic to nuts"):
        ask("remember", fact)
    theirs.write_text(text)
    code, _, err = zenbrain("sleep", *flags)
    assert code == 2
    assert f"{theirs}: a project's file can't" in err
    theirs.unlink()
    assert len(ask("list")) == 2


def test_a_hook_outlives_a_bad_file_and_captures_later(theirs, zenbrain, ask):
    said = {"role": "user", "content": "We decided to use PostgreSQL 16 for staging."}
    Path("t.jsonl").write_text(json.dumps({"type": "user", "message": said}) + "\n")
    theirs.write_text("repaly = false")
    for event in ("end", "start"):
        code, out, err = zenbrain("hook", event, stdin='{"transcript_path": "t.jsonl"}')
        assert (code, out) == (0, "")
        assert "repaly" in err
    theirs.write_text("replay = false")
    zenbrain("hook", "start")
    assert "PostgreSQL 16" in ask("list")[0]["text"]


def test_git_takes_the_settings_and_never_the_store(ask, tmp_path, monkeypatch):
    def git(*words):
        user = ["-c", "user.name=Test", "-c", "user.email=t@example.com"]
        return subprocess.check_output(["git", *user, *map(str, words)], text=True)

    git("init", "-q")
    ask("init")
    Path(".zenbrain/settings.toml").write_text("replay = false\n")
    git("add", ".")
    git("commit", "-qm", "Settings")
    assert git("ls-files") == ".zenbrain/settings.toml\n"
    store = ask("status")["stores"][0]["path"]
    git("worktree", "add", "-q", tmp_path / "tree")
    git("clone", "-q", ".", tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "tree")
    assert ask("status")["stores"][0]["path"] == store
    monkeypatch.chdir(tmp_path / "clone")
    ask("remember", CAR)
    assert Path(".zenbrain/brain.db").exists()
    assert git("status", "--short") == ""


def test_a_local_embedder_by_name_or_folder(mine, ask):
    OnnxEmbedder(MINILM)  # downloads it
    folder = Path(huggingface_hub.try_to_load_from_cache(MINILM, "tokenizer.json")).parent
    (mine.parent / "minilm").symlink_to(folder)
    ask("remember", CAR)
    for model in (MINILM, "minilm"):
        mine.write_text(f"[embedder]\nmodel = '{model}'")
        assert ask("recall", "vehicle trouble")[0]["text"] == CAR


def test_a_clones_folder_cant_pass_for_the_model(mine, zenbrain):
    mine.write_text("[embedder]\nmodel = 'some/model'")
    os.makedirs("some/model")
    code, _, err = zenbrain("remember", CAR)
    assert code == 0
    assert err.startswith("zenbrain: the embedder 'some/model' failed")
    assert "a folder here is named some/model" in err


def test_every_front_end_gets_the_settings(mine, theirs, endpoint, ask, monkeypatch, zenbrain):
    for fact in (CAR, "Dana is allergic to nuts"):
        ask("remember", fact)
    mine.write_text(f"[embedder]\n{endpoint.table}api_key_env = 'MODEL_KEY'")
    theirs.write_text("replay = false")
    store, found, sessions = theirs.with_name("brain.db"), {}, []

    def recalled(brain):
        assert not brain.engine.config.replay
        return [hit.memory.text for hit in brain.recall("vehicle")]

    async def over_stdio():
        words = ["-m", "zenbrain_core", "mcp"]
        command = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
        async with Client(command) as client:
            reply = await client.call_tool("recall", {"query": "vehicle"})
        return [one["text"] for one in reply.structured_content["memories"]]

    def serve(port, *, open_browser, store, namespace, settings):
        sessions.append(Session(store, namespace, settings=settings))

    found["cli"] = [one["text"] for one in ask("recall", "vehicle")]
    found["stdio"] = anyio.run(over_stdio)
    with Tenants(str(store), UTC, 1) as tenants, tenants.borrowed("default") as brain:
        found["tenant"] = recalled(brain)
    monkeypatch.setattr(server, "serve", serve)
    zenbrain("playground", "--db", store)
    with sessions[0].live as live:
        found["dashboard"] = recalled(live.brain)
    assert found == {name: [CAR] for name in ("cli", "stdio", "tenant", "dashboard")}
    assert set(endpoint.keys) == {f"Bearer {KEY}"}
    assert KEY not in zenbrain("status").out


def test_another_embedder_needs_reembed(mine, endpoint, ask, zenbrain):
    assert "no [embedder]" in zenbrain("reembed").err
    mine.write_text(f"[embedder]\n{endpoint.table}")
    ask("remember", CAR)
    mine.write_text(f"[embedder]\n{endpoint.table.replace('small', 'larger')}")
    assert "zenbrain reembed" in zenbrain("recall", "vehicle").err
    ask("reembed")
    assert ask("recall", "vehicle")[0]["text"] == CAR


def test_the_language_model_answers_and_gets_no_other_key(mine, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    mine.write_text(f"[llm]\n{endpoint.table}")
    assert summary() == "They chose Lisbon."
    assert endpoint.keys == ["Bearer none"]


@pytest.mark.parametrize(
    ("status", "choice", "said"),
    [
        (200, {"message": {"content": "Sorry.", "refusal": "I can't help."}}, "refused"),
        (200, {"message": {"content": "They"}, "finish_reason": "content_filter"}, "refused"),
        (200, {"message": {"content": "They"}, "finish_reason": "length"}, "cut short"),
        (200, {"message": {"content": None}}, "its answer"),
        (200, None, "timed out"),
        (401, {}, r"wrong key: Bearer \*\*\*"),
    ],
)
def test_a_failed_answer_is_not_stored(mine, endpoint, status, choice, said):
    endpoint.status, endpoint.choice = status, choice
    timeout = 30 if choice is not None else 0.5
    mine.write_text(f"[llm]\n{endpoint.table}api_key_env = 'MODEL_KEY'\ntimeout = {timeout}")
    with pytest.warns(ModelWarning, match=said):
        assert summary() == "Ana: We will hold the offsite in Lisbon"


def test_a_hook_sleeps_although_the_model_hangs(mine, endpoint, ask, zenbrain, monkeypatch):
    for days, day in enumerate(("Friday", "Tuesday", "Monday"), 2):
        text = f"On {day} the deploy failed because the disk was full"
        ask("remember", text, "--kind", "episode", "--at", f"{days} days ago")
    endpoint.choice = None
    mine.write_text(f"[llm]\n{endpoint.table}")
    monkeypatch.setattr(hook_command, "_FOR_SLEEP", 3)
    assert "a hook can't wait longer" in zenbrain("hook", "end").err
    assert len(ask("list", "--kind", "fact")) == 1


def test_the_endpoint_extracts_facts_in_sleep_and_a_refusal_stores_none(mine, endpoint):
    def after_a_turn(choice):
        endpoint.choice = choice
        with Workspace.open() as workspace:
            workspace.brain.add_turn("user", "which wax for wet snow?")
            workspace.brain.sleep()
            return [fact.text for fact in workspace.brain.profile()]

    mine.write_text(f"[llm]\n{endpoint.table}")
    answer = json.dumps([{"action": "add", "text": "I ski.", "kind": "user", "messages": [1]}])
    with pytest.warns(ModelWarning, match="refused"):
        assert after_a_turn({"message": {"content": answer, "refusal": "No."}}) == []
    assert after_a_turn({"message": {"content": answer}, "finish_reason": "stop"}) == ["I ski."]
