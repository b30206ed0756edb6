"""When the mesh spreads and folds, with real links and brokers on a hurried clock."""

import asyncio
import math
import time
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from node.failure import Failure
from node.net import census, link, network
from node.net.addresses import LOOPBACK, Address
from node.session.desk.lan import Lan
from node.session.desk.tasks import Tasks
from node.session.reach.invitation import invitations
from node.session.reach.mesh import MAX_LEADS, Mesh
from protocol.charter import Place
from protocol.status import Presence
from tests.node.net.peers import until

ANN, BOB, CY = EVERYONE = range(3)
TABLE = bytes(16)
BEAT = 0.02
SILENT = 0.5


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(network, "PULSE_SECONDS", 0.05)
    monkeypatch.setattr(census, "SAMPLE_SECONDS", 0.3)


class Player:
    """Beats, listens for the others' beats, and tends its mesh."""

    def __init__(self, node):
        self.node, self.out, self.busy = node, [], False
        lan, self.tasks = Lan(LOOPBACK), Tasks()
        self.network, self.mesh = lan.network, Mesh(lan, self.tasks, TABLE)
        self.latest = dict.fromkeys(EVERYONE, time.monotonic())
        self.network.listen("beats", lambda beat: self.latest.update({beat[0]: time.monotonic()}))
        self.address = Address(LOOPBACK, self.network.reserve())

    def is_here(self, node):
        return time.monotonic() - self.latest[node] < SILENT

    @property
    def brokers(self):
        return {each.address for each in self.network._links.values()} - {None}

    async def live(self):
        while True:
            if not self.busy:
                self.network.publish("beats", bytes([self.node]) + str(time.time_ns()).encode())
            others = [node for node in EVERYONE if node not in (self.node, *self.out)]
            known = [Presence(n, 0 if self.is_here(n) else math.inf, heard=True) for n in EVERYONE]
            self.mesh.attend(known, others, self.out)
            await asyncio.sleep(BEAT)

    async def close(self):
        await self.tasks.cancel()
        await self.network.close()


@asynccontextmanager
async def table():
    """Ann's broker carries it."""
    async with AsyncExitStack() as stack:
        players = [Player(node) for node in EVERYONE]
        await players[ANN].network.serve()
        for player in players:
            stack.push_async_callback(player.close)
            await player.network.connect(players[ANN].address)
            player.mesh.places = {each.node: each.network.place for each in players}
        for player in players:
            player.tasks.spawn(player.network.keep_watch())
            player.tasks.spawn(player.live())
        yield players


def all_hear_each_other(*players, since):
    return all(one.latest[other.node] > since for one in players for other in players)


async def test_nodes_too_busy_to_speak_start_no_broker():
    async with table() as players:
        for player in players:
            player.busy = True
        await until(lambda: not any(player.is_here(BOB) for player in players))
        await asyncio.sleep(3 * network.LOST_PULSES * network.PULSE_SECONDS)
        assert [player.network.serving for player in players] == [True, False, False]
        assert all(player.brokers == {players[ANN].address} for player in players)


async def test_a_stall_of_our_own_is_not_taken_for_a_lost_link():
    async with table() as players:
        for _ in range(2):
            time.sleep(2 * network.LOST_PULSES * network.PULSE_SECONDS)
            await asyncio.sleep(0.2)
            assert [player.network.serving for player in players] == [True, False, False]


async def test_the_mesh_spreads_when_the_broker_goes_and_folds_when_it_is_back():
    async with table() as (ann, bob, cy):
        ann.mesh._tried_serving = float("inf")  # or she would start it again at once
        await ann.network._stop_broker()
        await until(lambda: bob.network.serving and cy.network.serving)
        lost = time.monotonic()
        await until(lambda: all_hear_each_other(ann, bob, cy, since=lost))
        await ann.network.serve()
        await until(lambda: ann.brokers == bob.brokers == cy.brokers == {ann.address})
        assert not (bob.network.serving or cy.network.serving)
        assert bob.network.port == bob.address.port


async def test_without_the_host_the_rest_fold_onto_one_broker():
    async with table() as (ann, bob, cy):
        await ann.close()
        await until(lambda: bob.brokers == cy.brokers == {bob.address, cy.address})
        bob.out = cy.out = [ANN]
        await until(lambda: bob.brokers == cy.brokers == {bob.address})


async def test_the_two_sides_of_a_fork_meet_again_and_neither_relies_on_the_other():
    async with table() as (ann, bob, cy):
        bob.out, cy.out, ann.out = [ANN], [ANN], [BOB, CY]
        for player in (bob, cy):
            player.mesh.places[ANN] = Place((LOOPBACK,), 1)
            player.network.hang_up(ann.address)
        await until(lambda: bob.address in ann.brokers & cy.brokers)
        apart = time.monotonic()
        for player in (bob, cy):
            player.mesh.places[ANN] = ann.network.place
        await until(lambda: bob.brokers == cy.brokers == {ann.address, bob.address})
        await asyncio.sleep(1.2)  # two more censuses
        assert bob.brokers == cy.brokers == {ann.address, bob.address}
        assert all_hear_each_other(ann, bob, cy, since=apart)


async def test_neither_moves_nor_announcements_use_up_the_links(monkeypatch):
    dialled = set()

    async def note(address, _deliver):
        dialled.add(address)
        raise Failure("no")

    monkeypatch.setattr(link, "open_connection", note)
    ann = Player(ANN)
    hosts = tuple(f"127.0.0.{n}" for n in range(1, 9))
    for port in range(1, 100):
        ann.mesh.places[BOB] = Place(hosts, port)
        ann.mesh.reach([BOB])
        ann.mesh._on_announcement(TABLE.hex(), [Address(LOOPBACK, 1000 + port)])
    ann.mesh.places[CY] = Place((LOOPBACK,), 500)
    ann.mesh.reach([CY])
    await asyncio.sleep(0.05)
    await ann.close()
    leads = {Address(LOOPBACK, port) for port in range(1100 - MAX_LEADS, 1100)}
    assert dialled == {Address(host, 99) for host in hosts} | {Address(LOOPBACK, 500)} | leads


def test_an_invitation_to_an_ipv6_address_is_safe_to_paste_in_a_shell():
    assert invitations("join", ["fd00::1"], 1883) == ("nodealer join fd00::1",)
    assert invitations("join", ["fd00::1"], 2000) == ('nodealer join "[fd00::1]:2000"',)
