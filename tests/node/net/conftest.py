"""Nodes and brokers on loopback, and a watch that none of them ever says a word."""

import asyncio
import gc
import logging
import warnings

import pytest

from node.net.addresses import Address
from node.net.network import Network
from tests.node.mosquitto import Mosquitto, needs_mosquitto


@pytest.fixture(autouse=True)
def silent(caplog, capfd):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        yield
        gc.collect()  # unretrieved exceptions and open sockets are reported when collected
    logged = caplog.get_records("call") + caplog.records
    assert [record.getMessage() for record in logged if record.levelno >= logging.WARNING] == []
    assert [str(warning.message) for warning in warned] == []
    assert capfd.readouterr() == ("", "")


@pytest.fixture
async def node(silent):
    """Makes networks, and checks that closing them leaves nothing running."""
    made = []

    def make():
        made.append(Network("127.0.0.1"))
        return made[-1]

    yield make
    for network in reversed(made):
        await network.close()
    await asyncio.sleep(0.01)
    assert asyncio.all_tasks() == {asyncio.current_task()}


@pytest.fixture
async def host(node):
    network = node()
    await network.serve()
    return network


@pytest.fixture
def embedded(host):
    return Address("127.0.0.1", host.port)


@pytest.fixture
def mosquitto():
    with Mosquitto() as broker:
        yield broker


@pytest.fixture(params=["embedded", pytest.param("mosquitto", marks=needs_mosquitto)])
def broker(request):
    """The address of each kind of broker in turn."""
    made = request.getfixturevalue(request.param)
    return made.address if request.param == "mosquitto" else made
