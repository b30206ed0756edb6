"""A real Chromium at real nodes."""

import os

import pytest

from benchmarks.browser import PROGRAM, Visitor, chromium


@pytest.fixture(scope="module")  # no longer, as its event loop would keep async tests from theirs
def browser():
    if not PROGRAM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens an address on a new phone. An error on any page fails the test."""
    visitors = []

    def visit(url, *size, **settings):
        visitors.append(Visitor(browser, url, *size, **settings))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def sit(nodes, visit):
    """Ann hosts at a terminal, and a guest comes in by the door."""

    def sit(line, name="Bob", locale="en", **environment):
        ann = nodes.run("Ann", f"host --port 0 --web 0 --pace 0 {line}", **environment)
        ann.web = ann.expect("web")
        guest = visit(ann.web["invite"], locale=locale)
        guest.sit_down(name)
        return ann, guest

    return sit
