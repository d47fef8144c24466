"""A name leads to one place."""

import ast
from collections import Counter
from pathlib import Path

import zenbrain_core

SOURCES = sorted(Path(zenbrain_core.__file__).parent.rglob("*.py"))


def repeated(names):
    return sorted(name for name, count in Counter(names).items() if count > 1)


def test_no_two_files_share_a_name():
    assert repeated(path.name for path in SOURCES) == ["__init__.py"]


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_text("utf-8")) for path in SOURCES)
    classes = (node for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert repeated(one.name for one in classes) == []
