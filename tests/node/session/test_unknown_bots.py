"""Bot levels that another version of the program has, and this one lacks."""

from functools import partial

from node.games.loading import read_terms
from node.saves.format import HEADER, encode
from node.saves.reader import read_saved
from node.session import resuming
from node.view.events import Ended, Notice, Started
from protocol.charter import Charter, Member, Place, Seat
from protocol.keys import Keys, table_id_of
from tests.node.session.visitor import seated


async def test_a_bot_that_we_lack_plays_at_our_level_and_so_at_the_rematch(tmp_path):
    keys, path = Keys(bytes(32)), tmp_path / "game.save"
    members = [Member.of(keys, table_id_of(keys.public), Place())]
    seats = [Seat("Ann", 0), Seat("Ada", 0, "wise")]
    charter = Charter.propose(keys, read_terms("shelfie", None, None), members, seats)
    records = [("keys", keys.secret, b""), ("charter", charter.frame)]
    path.write_bytes(HEADER + b"".join(map(encode, records)))

    opening = partial(resuming.resume, *resuming.open_save(path), None, None)
    async with seated(opening, tmp_path) as ann:
        assert "no bot called 'wise', so Ada plays as greedy" in (await ann.expect(Notice)).text
        ann.type("bot random")
        await ann.expect(Ended)
        ann.type("rematch")
        rematch = read_saved((await ann.expect(Started)).save)
        assert [seat.bot for seat in rematch.charter.seats] == ["", "greedy"]
