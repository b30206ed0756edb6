"""A few storms, and proof that the simulator catches the bugs that it is there for."""

from itertools import chain

import pytest

from protocol.effects import Dropped, Save, Send
from protocol.log import Log
from protocol.membership.exclusion import Exclusion
from protocol.peers import Peer
from tests.protocol.simulator import Crash, FaultyNode, simulate


@pytest.mark.parametrize("seed", range(12))
def test_the_game_finishes_after_a_storm(seed):
    assert simulate(seed).total() > 0


def test_one_seed_repeats_exactly():
    assert simulate(0) == simulate(0)


class SendsBeforeSaving(FaultyNode):
    def perform(self, effects):
        super().perform(self._reordered(effects))

    def _reordered(self, effects):
        for effect in effects:
            own = isinstance(effect, Save) and effect.record[0] == "message"
            if own and effect.record[1].endswith(self.keys.public):
                yield Send(effect.record[1])
                if self.crash_chance and self.rng.random() < 0.2:
                    raise Crash
            yield effect


def test_it_catches_sending_before_saving():
    with pytest.raises(AssertionError, match="honest node is blamed"):
        for seed in range(0, 300, 6):
            simulate(seed, SendsBeforeSaving)


def test_it_catches_no_resending_within_an_open_step(monkeypatch):
    monkeypatch.setattr(Peer, "lacks", lambda peer, log: peer.steps < len(log))
    monkeypatch.setattr(Log, "since", lambda log, first: chain(*log.steps[first:]))
    with pytest.raises(AssertionError, match=r"the game hangs|no screen names"):
        for seed in range(0, 300, 6):
            simulate(seed)


def test_it_catches_believing_one_nodes_word(monkeypatch):
    def credulous(exclusion, *_):
        exclusion.dropped = True
        yield Dropped(tuple(exclusion.by))

    monkeypatch.setattr(Exclusion, "judge", credulous)
    with pytest.raises(AssertionError, match="gives up its seat"):
        for seed in range(3, 300, 6):
            simulate(seed)
