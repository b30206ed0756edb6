"""The manual's examples run, its links lead somewhere, and it leaves no command out."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from node.cli.syntax import build_parser
from node.view.commands import LEARNING, LOBBY_WORDS, WEB, WORDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("name", ["commands.md", "crazy.md", "shelfie.md"])
def test_the_python_examples_give_what_they_show(name):
    failed, tried = doctest.testfile(str(ROOT / "docs" / name), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_example_commands_parse(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for block in re.findall(r"```.*?```", text, re.DOTALL):
        for line in re.findall(r"^(?:nodealer|python3 run\.py) (?!test)(.*)", block, re.MULTILINE):
            build_parser().parse_args(shlex.split(line.replace("NAME", "lands"), comments=True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_into_a_page_lead_to_headings(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / file if file else page).read_text(encoding="utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def words_quoted_in(*names):
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))


def test_every_command_and_option_is_in_the_manual(capsys):
    def help_of(*command):
        with pytest.raises(SystemExit):
            build_parser().parse_args([*command, "--help"])
        return capsys.readouterr().out

    commands = re.findall(r"^    (\w+) ", help_of(), re.MULTILINE)
    options = re.findall(r"--[\w-]+", help_of() + "".join(map(help_of, commands)))
    assert "learn" in commands and "--web" in options
    assert {*commands, *options} - words_quoted_in("commands.md") == set()


def test_every_command_at_a_table_or_in_a_lesson_is_in_the_manual():
    words = {*WORDS, *LOBBY_WORDS, WEB.word, *(command.word for command in LEARNING)}
    assert words - words_quoted_in("console.md", "lessons.md") == set()
