"""A lobby on a network that a test steers by hand."""

from engines.terms import BadSetup
from protocol.charter import Place, Terms
from protocol.effects import Chartered, Send
from protocol.letters import read_letter
from protocol.lobby.chairs import Chair, SeatDeck
from protocol.lobby.guest import Guest, Request
from protocol.lobby.host import Host
from protocol.wire import Frame
from tests.protocol.nodes import keys_for

TERMS = Terms("chess", 7)


HERE = Place(("127.0.0.1",), 4000)


def check_deck(terms, deck, seat):
    if deck == "marked":
        raise BadSetup("that deck is marked")
    return SeatDeck(deck)


def own_chair(name, bot="", editions=(TERMS,)):
    return Chair(name, {terms.rules_version: SeatDeck() for terms in editions}, bot)


def ask(guest, name, deck=None, *, place=HERE, editions=None, claim=b""):
    """For all that is on offer, unless the editions are named."""
    editions = guest.offer.editions if editions is None else editions
    guest.ask_for_seat(name, place, [Request(terms, name, deck) for terms in editions], claim)


class Hall:
    def __init__(self, free=2, lost=(), editions=(TERMS,), held=()):
        """Letters of the kinds in `lost` reach nobody."""
        self.lost = lost
        self.keys = iter(keys_for(0, 9))
        chairs = [own_chair("Ann", editions=editions), *held, *[None] * free]
        self.host = Host(next(self.keys), Place(), editions, chairs, check_deck)
        self.host.compiled = {terms.edition for terms in editions}
        self.old = set()  # the guests that pass over offers, as the first release does
        self.told = {self.host: []}
        self.asleep = set()
        self.letters = []
        self.now = 0.0

    def enter(self, name, deck=None, *, ready=True, old=False, **how):
        guest = self.look_on(old=old)
        guest.compiled = {terms.edition for terms in guest.offer.editions if ready}
        ask(guest, name, deck, **how)
        self.wait()
        return guest

    def look_on(self, *, old=False):
        guest = Guest(next(self.keys), self.host.table, self.now)
        self.told[guest] = []
        self.old |= {guest} if old else set()
        while guest.offer is None:
            assert self.now < 1000
            self.wait()
        return guest

    def charter(self):
        """The one that the host has written, if any."""
        return next((e.charter for e in self.told[self.host] if isinstance(e, Chartered)), None)

    def perform(self, party, effects):
        for effect in list(effects):
            if isinstance(effect, Send):
                self.inject(effect.frame)
            else:
                self.told[party].append(effect)

    def come_back(self, guest, earlier, run=1):
        """A new program with this one's keys."""
        del self.told[guest]
        again = Guest(guest.keys, guest.table, self.now, run, earlier)
        self.told[again], again.compiled = [], {TERMS.edition}
        return again

    def awake(self):
        return [party for party in self.told if party not in self.asleep]

    def nap(self, party, seconds):
        self.asleep.add(party)
        self.wait(seconds)
        self.asleep.remove(party)

    def inject(self, frame):
        self.letters.append(read_letter(Frame.read(frame), self.host.table))
        kind = self.letters[-1].kind
        for party in [] if kind in self.lost else self.awake():
            if not (kind == "offer" and party in self.old):
                self.perform(party, party.receive(frame, self.now))

    def wait(self, seconds=1):
        for _ in range(int(seconds)):
            self.now += 1
            for party in self.awake():
                self.perform(party, party.tick(self.now))

    def names(self):
        return [seat.sitter for seat in self.host.listing()]
