"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from node.cli.syntax import build_parser

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_give_what_they_show():
    failed, tried = doctest.testfile(str(ROOT / "docs/commands.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_example_commands_parse(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for block in re.findall(r"```.*?```", text, re.DOTALL):
        for line in re.findall(r"^(?:nodealer|python3 run\.py) (?!test)(.*)", block, re.MULTILINE):
            build_parser().parse_args(shlex.split(line.replace("NAME", "lands"), comments=True))
