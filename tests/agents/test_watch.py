import os
import signal
import subprocess
import sys

import pytest

from zenbrain_core.agents import command_failures, running

WATCH = [sys.executable, "-m", "zenbrain_core", "watch", "--"]


def test_bytes_arguments_and_the_code_pass_through(brain, process):
    data = bytes(range(256)) * 4000
    script = 'cat; printf "%s\\n" "$1" >&2; exit 3'
    result = process("watch", "--", "sh", "-c", script, "--", "$HOME; --json", stdin=data)
    assert (result.returncode, result.stdout, result.stderr) == (3, data, b"$HOME; --json\n")
    [memory] = brain.memories()
    assert "exit code 3" in memory.text
    assert len(memory.text) < 3000


@pytest.mark.parametrize(
    ("command", "code", "count"),
    [
        (["true"], 0, 0),
        (["no-such-program"], 127, 1),
        (["/"], 126, 1),
        (["sh", "-c", "kill -KILL $$"], 137, 1),
        (["sh", "-c", "exit 130"], 130, 0),
    ],
)
def test_exit_codes(brain, zenbrain, command, code, count):
    assert zenbrain("watch", "--", *command).code == code
    assert len(list(brain.memories())) == count


def test_a_repeat_reinforces_and_another_failure_is_new(brain):
    def fail(text):
        return command_failures.remember(
            brain, ["pytest"], running.Run(1, [text.encode()]), "default"
        )[0]

    noise = "".join(f"step {n}\n" for n in range(50))
    first = fail(f"10%\r\x1b[31mKeyError: 'port'\x1b[0m\r\n{noise}1 failed in 0.52s\n")
    assert "\nKeyError: 'port'\n" in first.text
    again = fail(f"KeyError: 'port'\n{noise}1 failed in 1.07s\n")
    assert (again.id, again.uses) == (first.id, first.uses + 1)
    assert fail(f"KeyError: 'host'\n{noise}1 failed in 1.07s\n").id != first.id
    brain.forget(first.id)
    assert fail(f"KeyError: 'port'\n{noise}1 failed in 2s\n").id != first.id


@pytest.mark.parametrize("padding", [100, 270, running.TAIL - 30])
def test_no_cut_lets_a_credential_through(brain, padding):
    secret = "Zq8" * 12
    key = "-----BEGIN PRIVATE KEY-----\n" + f"{secret}\n" * 30 + "-----END PRIVATE KEY-----\n"
    tails = [f"error ghp_\x1b[1m{secret} {'.' * padding}".encode()[-running.TAIL :], key.encode()]
    command = ["deploy", "x" * min(padding, 280), f"ghp_{secret}"]
    memory, _ = command_failures.remember(brain, command, running.Run(1, tails), "default")
    assert "Zq8" not in memory.text


def test_a_broken_store_changes_nothing(project, zenbrain):
    (project / ".zenbrain" / "brain.db").write_text("not a database")
    result = zenbrain("watch", "sh", "-c", "exit 7")
    assert (result.code, result.out) == (7, "")
    assert "not remembered" in result.err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_output_is_live_and_a_stop_is_no_lesson(brain, stop):
    script = "import signal as s; s.signal(2, s.SIG_DFL); print('up', flush=True); s.pause()"
    with subprocess.Popen(
        [*WATCH, sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as watch:
        assert watch.stdout.readline() == b"up\n"
        watch.send_signal(stop)
        assert watch.wait(60) == 128 + stop
    assert list(brain.memories()) == []


def test_a_reader_that_leaves_ends_the_command_quietly(brain):
    with subprocess.Popen([*WATCH, "yes"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watch:
        watch.stdout.close()
        assert (watch.wait(60), watch.stderr.read()) == (141, b"")
    assert list(brain.memories()) == []


def test_a_background_process_is_not_waited_for(process):
    result = process("watch", "--", "sh", "-c", "sleep 100 & echo $!")
    os.kill(int(result.stdout), signal.SIGTERM)  # fails if it was waited for
    assert result.returncode == 0


@pytest.mark.parametrize("secret", ["it's a zebra", "zebra horse battery", 'p@ss"zebra$;'])
@pytest.mark.parametrize("form", ["--password\0{}", "--api-key={}", "DB_PASSWORD={}"])
def test_a_credential_that_needs_quotes_is_not_kept(brain, form, secret):
    command = ["deploy", "-m", "keep these words", *form.format(secret).split("\0")]
    run = running.Run(1, [f"error: {secret} was refused".encode()])
    memory, _ = command_failures.remember(brain, command, run, "default")
    assert "zebra" not in memory.text
    assert "keep these words" in memory.text


def test_a_quiet_no_is_not_a_failure(brain, process):
    assert process("watch", "--", "grep", "-q", "word", "/dev/null").returncode == 1
    assert list(brain.memories()) == []
