"""The notebooks keep the course's form, and run in a real kernel."""

import ast
import pkgutil
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

import zenbrain_core
from zenbrain_core import algorithms, display
from zenbuild.project import ROOT

FOLDER = ROOT / "notebooks"
# The playground's lessons link to these names.
NAMES = [
    "01_first_memories",
    "02_ebbinghaus_and_sm2",
    "03_fsrs",
    "04_emotion_and_context",
    "05_graphs_and_belief",
    "06_sleep",
    "07_how_recall_ranks",
    "08_agent_memory",
    "09_fit_your_own_curve",
    "10_words_and_meaning",
]
SECTIONS = ["Goals", "Play", "Exercises", "Where this is only an analogy", "Sources"]
ALGORITHMS = {
    module.name for module in pkgutil.iter_modules(algorithms.__path__) if module.name[0] != "_"
}
WRONG_TYPES = ['"two"', "[]", "...", "lambda: 0"]
each_notebook = pytest.mark.parametrize("name", NAMES)


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def nodes(name):
    return [node for cell in code(read(name)) for node in ast.walk(ast.parse(cell.source))]


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def add_after(notebook, cell, source, tag):
    added = nbformat.v4.new_code_cell(source, metadata={"tags": [tag]})
    notebook.cells.insert(notebook.cells.index(cell) + 1, added)


def test_the_course_is_these_notebooks():
    assert sorted(path.stem for path in FOLDER.glob("*.ipynb")) == NAMES


def test_together_they_call_all_twenty_algorithms():
    called = {
        ast.unparse(node.func).partition(".")[0]
        for name in NAMES
        for node in nodes(name)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    }
    assert len(ALGORITHMS) == 20
    assert ALGORITHMS - called == set()


@each_notebook
def test_it_uses_only_the_public_api(name):
    public = {module.__name__: set(module.__all__) for module in (zenbrain_core, display)}
    public[algorithms.__name__] = ALGORITHMS
    for node in nodes(name):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("zenbrain"):
            assert {alias.name for alias in node.names} <= public[node.module]
        elif isinstance(node, ast.Import):
            assert not any(alias.name.startswith("zenbrain") for alias in node.names)
        elif isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")


@each_notebook
def test_it_has_every_part_and_no_output(name):
    notebook = read(name)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    headings = [line[3:] for line in prose.splitlines() if line.startswith("## ")]
    assert [heading for heading in headings if heading in SECTIONS] == SECTIONS
    assert "$$" in prose
    assert "**Predict" in prose
    assert tagged(notebook, "play")
    assert len(tagged(notebook, "exercise")) == len(tagged(notebook, "solution")) >= 2
    assert all(cell.metadata.jupyter.source_hidden for cell in tagged(notebook, "solution"))
    assert not any(cell.outputs or cell.execution_count for cell in code(notebook))


@each_notebook
def test_it_runs_draws_and_marks_its_exercises(name, tmp_path, monkeypatch):
    notebook = read(name)
    for exercise in tagged(notebook, "exercise"):
        for answer in (exercise.metadata.wrong_answer, *WRONG_TYPES):
            add_after(notebook, exercise, f"check({answer})", "wrong")
    for solution in tagged(notebook, "solution"):
        add_after(notebook, solution, solution.source.replace("check.solution(", "check("), "right")
    # Keep the developer's own kernels and start-up files out of it.
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    resources = {"metadata": {"path": FOLDER}}
    NotebookClient(notebook, timeout=240, startup_timeout=240, resources=resources).execute()

    for tag, verdict in [("exercise", "Unanswered"), ("wrong", "Not yet"), ("right", "Correct")]:
        for cell in tagged(notebook, tag):
            assert printed(cell).startswith(verdict), cell.source
    assert [cell.outputs for cell in tagged(notebook, "solution") if cell.outputs] == []
    outputs = [output for cell in code(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    charts = [
        one.data["image/svg+xml"] for one in outputs if "image/svg+xml" in one.get("data", ())
    ]
    assert len(charts) >= 2
    for chart in charts:
        elements = list(ElementTree.fromstring(chart).iter())
        assert any("series" in element.get("class", "") for element in elements)
        assert not any(key.endswith("href") for element in elements for key in element.attrib)
