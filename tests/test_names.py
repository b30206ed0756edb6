"""A name is for one thing only."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_classes_have_one_name():
    paths = [p for top in ("ai", "engines", "node", "protocol") for p in (ROOT / top).rglob("*.py")]
    bodies = [ast.parse(path.read_bytes()).body for path in paths]
    names = Counter(part.name for body in bodies for part in body if isinstance(part, ast.ClassDef))
    assert "Table" in names
    assert [name for name, count in names.items() if count > 1] == []
