"""A small load trial, for correctness alone, and that its checks can fail."""

from benchmarks import load
from benchmarks.load_clients import MIX, Call, fault_in
from zenbrain_core import MemoryCoordinator


def test_a_small_trial_has_no_error_and_loses_nothing(new_store, tmp_path):
    shared, own = str(new_store()), str(new_store())
    sizes = load.Sizes(tenants=4, memories=40, clients=8, seconds=1, half_seconds=0.3)
    result = load.trial(shared, own, tmp_path, sizes)
    assert (result.errors, result.lost) == ([], 0)
    assert result.acknowledged > 0
    assert {call.tool for call in result.phases["full"].calls} == set(MIX)
    with MemoryCoordinator(shared, namespace=load.ALONE) as brain:
        assert list(brain.memories()) == []


def test_each_requirement_can_fail(tmp_path, capsys):
    def passes(shared_ms, errors=(), lost=0):
        times = {load.TWIN: shared_ms, load.ALONE: 10}
        calls = [Call(name, "recall", took, None, None) for name, took in times.items()]
        return load.report({"x": load.Result({"full": load.Phase(calls, 1)}, errors, 1, lost)})

    assert passes(20)
    assert "| x | full | 1 | 20.0 | 10.0 | 2.00 | yes |" in capsys.readouterr().out
    assert not any([passes(21), passes(10, errors=["refused"]), passes(10, lost=1)])
    unwritten = Call("a", "remember", 1, None, ("0" * 16, "never stored"))
    assert load.lost_writes({"a": str(tmp_path / "a.db")}, [unwritten]) == 1
    reply = {"result": {"structuredContent": {"memories": [{"text": "ticket T12x3"}]}}}
    assert [bool(fault_in(reply, mark)) for mark in (12, 1)] == [False, True]
    assert fault_in({"result": {"structuredContent": {"memories": []}}}, 1)
