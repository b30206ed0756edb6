"""What decided a game: what each move cost its player, and what each roll and draw was worth.

Every figure is a comparison of two ways on the same luck, made in several independent trials, so
its noise is known. All get a quick look. The largest are then measured afresh, and more deeply.
"""

import math
from collections.abc import Callable, Collection, Generator, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple, Self

from ai.bot import Bot
from ai.levels import cores
from ai.policy import Policy
from engines.dealer import Dealer
from engines.game import State
from engines.terms import Chance, Deal, Move, Show

LEVEL = "normal"  # the bot whose estimates these are
NAMED = 3  # of a player's mistakes, and of their strokes of luck

_TRIFLE = 0.02  # in chances: less is not worth naming
_SURE = 3.0  # standard errors
_SECOND_LOOKS = 8  # the most at one player's moves
_MOST_THREADS = 4
_SEED = 62  # bits
_FURTHEST = 60  # moves that are played on, in waiting for a seat's turn
# Work is counted in the bot's searches and not in seconds, so a review is the same every time.
_FOR_MOVES, _FOR_LOTS = 150.0, 50.0  # the quick looks of a whole game
_FOR_SUSPECTS = 24.0  # a second look at one move of each seat


class _Look(NamedTuple):
    searches: float
    trials: int
    is_deep: bool = False


_DEEP_AT_LOT = _Look(3.0, 40, is_deep=True)


class Decision(NamedTuple):
    player: Hashable  # a seat may have several in a game
    view: State[Any]  # the mover's, and so all that the move is judged by
    move: Move
    step: int  # its own in the game. It seeds the searches


class Lot(NamedTuple):
    """A roll, a draw or a deal, with all the hands that are known."""

    before: State[Any]
    after: State[Any]


class Gap(NamedTuple):
    """A difference in chances."""

    size: float = 0.0
    error: float = 0.0  # standard

    @classmethod
    def of(cls, trials: Sequence[float]) -> Self:
        return cls(fmean(trials), stdev(trials) / math.sqrt(len(trials)))

    @property
    def is_clear(self) -> bool:
        return abs(self.size) >= max(_TRIFLE, _SURE * self.error)


class Judgement(NamedTuple):
    chance: float  # the mover's, after the move
    rival: Move  # the search's own choice
    lead: Gap  # of that over the move
    is_deep: bool

    @property
    def cost(self) -> float:
        """Nothing, unless it is more than noise."""
        return max(0.0, self.lead.size) if self.lead.is_clear else 0.0


class Luck(NamedTuple):
    gains: Sequence[Gap]  # by seat, over what was to be expected
    is_deep: bool


class Analysis:
    """Its findings are whole once `work` has been gone through."""

    def __init__(
        self, policy: Policy, decisions: Sequence[Decision], lots: Sequence[Lot], length: int
    ) -> None:
        """The length is the game's, in moves, whether or not all of them can be judged."""
        self._length = length
        policy = replace(policy, simulations={LEVEL: effort_of(policy)})
        self._policy, self._decisions, self._lots = policy, decisions, lots
        self._players = list(dict.fromkeys(decision.player for decision in decisions))
        self.judgements: dict[int, Judgement] = {}  # by place among the decisions
        self.luck: dict[int, Luck] = {}  # by place among the lots

    def work(self) -> Generator[float, None, None]:
        """Yields the share that is done. To cancel it, close it."""
        moves, lots = len(self._decisions), len(self._lots)
        at_move = _Look(min(2.0, max(0.3, _FOR_MOVES / self._length)), 4)
        at_lot = _Look(min(1.0, _FOR_LOTS / max(1, lots)), 6)
        stages: list[tuple[float, Callable[[], list[Callable[[], None]]]]] = [
            (0.4, lambda: [partial(self._judge, place, at_move) for place in range(moves)]),
            (0.2, lambda: [partial(self._measure, place, at_lot) for place in range(lots)]),
            (0.1, lambda: [partial(self._measure, p, _DEEP_AT_LOT) for p in self._largest_lots()]),
            *[(0.3 / _SECOND_LOOKS, self._second_looks)] * _SECOND_LOOKS,
        ]
        pool, done = ThreadPoolExecutor(min(cores(), _MOST_THREADS)), 0.0
        try:
            for share, plan in stages:
                jobs = [pool.submit(job) for job in plan()]
                for count, job in enumerate(jobs, 1):
                    job.result()
                    yield done + share * count / len(jobs)
                done += share
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def worst(self, player: Hashable) -> list[int]:
        """The places of the costliest moves that a second look has borne out, the worst first."""
        found = self._judgements_of(player)
        mistakes = [place for place, it in found.items() if it.is_deep and it.cost]
        return sorted(mistakes, key=lambda place: -found[place].cost)[:NAMED]

    def _judgements_of(self, player: Hashable) -> dict[int, Judgement]:
        places = (place for place, each in enumerate(self._decisions) if each.player == player)
        return {place: self.judgements[place] for place in places}

    def _second_looks(self) -> list[Callable[[], None]]:
        """At each player's chief suspect, if it might be among their worst."""
        jobs: list[Callable[[], None]] = []
        for player in self._players:
            found, worst = self._judgements_of(player), self.worst(player)
            to_beat = found[worst[-1]].cost if len(worst) == NAMED else _TRIFLE
            suspects = [p for p, it in found.items() if not it.is_deep and it.lead.size > to_beat]
            if suspects:
                chief = max(suspects, key=lambda p: found[p].lead.size - found[p].lead.error)
                searches = _FOR_SUSPECTS / max(2, self._decisions[chief].view.players)
                jobs.append(partial(self._judge, chief, _Look(searches, 8, is_deep=True)))
        return jobs

    def _largest_lots(self) -> list[int]:
        sizes = {p: max(abs(g.size) - g.error for g in it.gains) for p, it in self.luck.items()}
        return sorted(sizes, key=lambda place: (-sizes[place], place))[: 2 * NAMED]

    def _judge(self, place: int, look: _Look) -> None:
        line = [self._decisions[place], *(self._sequel(place) if look.is_deep else ())]
        self.judgements[place] = _judge(self._policy, line, look, _random(line[0].step, look))

    def _sequel(self, place: int) -> list[Decision]:
        """The best of the moves that the player made straight after, having learnt nothing."""
        last = place
        while last + 1 < len(self._decisions) and _leads_to(*self._decisions[last : last + 2]):
            last += 1
        later = sorted(range(place + 1, last + 1), key=lambda p: self.judgements[p].chance)
        return [self._decisions[p] for p in later[-1:]]

    def _measure(self, place: int, look: _Look) -> None:
        self.luck[place] = _measure(self._policy, self._lots[place], look, _random(place, look))


def effort_of(policy: Policy) -> int:
    """The simulations in one of a review's searches."""
    return policy.review_simulations or policy.effort(LEVEL)


def is_luck(state: State[Any]) -> bool:
    """Whether what it awaits is. A shuffle is not: its luck lies in the cards that come of it."""
    if isinstance(request := state.awaits(), Show):
        return any(state.holder(slot) is None for slot in request.slots)
    return isinstance(request, Chance | Deal)


def _random(seed: int, look: _Look) -> Random:
    return Random(2 * seed + look.is_deep)


def _leads_to(first: Decision, second: Decision) -> bool:
    (after := first.view.copy()).apply(first.move)
    return first.player == second.player and after.public() == second.view.public()


def _judge(policy: Policy, line: Sequence[Decision], look: _Look, random: Random) -> Judgement:
    """The first move of a line, which is worth at least what its player went on to make of it.

    The rival is picked on other luck than it is tried on, or luck would flatter it.
    """
    _, view, move, _ = line[0]
    bot = Bot(policy, LEVEL, random.getrandbits(_SEED))
    advice = bot.advise(view, 3, depth=look.searches / 3)
    rival = max(advice, key=lambda it: it.chance - _TRIFLE * _asks_another(view, it.move)).move
    seeds = [random.getrandbits(_SEED) for _ in range(look.trials)]
    depth = look.searches / 3 / look.trials
    searched = partial(bot.weigh, depth=depth, seeds=seeds)
    ours = searched(view, move)
    theirs = ours if rival == move else searched(view, rival)
    if not (ours and theirs):
        seeds += [random.getrandbits(_SEED) for _ in seeds]
        ours, theirs = ([_try_out(policy, view, m, depth, s) for s in seeds] for m in (move, rival))
    elif rival != move:
        ours = max([ours, *(searched(it.view, it.move) for it in line[1:])], key=sum)
    lead = Gap.of([a - b for a, b in zip(theirs, ours, strict=True)])
    return Judgement(fmean(ours), rival, lead, look.is_deep)


def _asks_another(view: State[Any], move: Move) -> bool:
    """An offer looks as good as the best move that can follow it, which is the one to name."""
    (after := view.copy()).apply(move)
    return after.active == view.active and after.mover not in (None, view.mover)


def _try_out(policy: Policy, view: State[Any], move: Move, depth: float, seed: int) -> float:
    """For a move that no search has a code for, such as a trade of a person's own devising."""
    world = _dealt_anew(view, seed)
    world.apply(move)
    return _chances(policy, world, [view.due()], depth, seed)[view.due()]


def _measure(policy: Policy, lot: Lot, look: _Look, random: Random) -> Luck:
    """What came, against what else might have. Only a card's holder can tell what it is worth."""
    request, players = lot.before.awaits(), lot.before.players
    holders = sorted({seat for _, seat in request.cards}) if isinstance(request, Deal) else []
    depth, trials = look.searches / 2 / look.trials, []
    for _ in range(look.trials):
        seed = random.getrandbits(_SEED)
        other = _dealt_anew(lot.before, seed + 1)
        Dealer(seed + 1).serve_one(other)
        worlds = [_dealt_anew(state, seed) for state in (lot.after, other)]
        Dealer(seed).serve(ahead := worlds[0].copy())
        # The same seats judge both, or a mover's optimism would pass for luck.
        judges = holders or [seat for seat in range(players) if seat == ahead.mover]
        came, else_ = (_chances(policy, world, judges, depth, seed) for world in worlds)
        gains = [a - b for a, b in zip(came, else_, strict=True)]
        if len(holders) > 1:  # each knows only its own good fortune, which is the others' bad
            total = sum(gains[seat] for seat in holders)
            own = [gain * (seat in holders) for seat, gain in enumerate(gains)]
            gains = [gain - (total - gain) / (players - 1) for gain in own]
        trials.append(gains)
    return Luck([Gap.of(gains) for gains in zip(*trials, strict=True)], look.is_deep)


def _dealt_anew(state: State[Any], seed: int) -> State[Any]:
    """With the hands that it knows, and all other hidden cards at random."""
    world = state.view(None)
    held = (slot for seat in range(state.players) for slot in state.hand(seat))
    world.learn({slot: state.face(slot) for slot in held})
    world.learn(world.guess(Random(seed)))
    return world


def _chances(
    policy: Policy, world: State[Any], seats: Collection[int], depth: float, seed: int
) -> list[float]:
    """By seat. These seats, or else the next to move, estimate their own; the rest share alike."""
    dealer, found = Dealer(seed), dict[int, float]()
    for made in range(_FURTHEST):
        dealer.serve(world)
        if (seat := world.mover) is None:
            winners = world.winners()
            return [(each in winners) / len(winners) for each in range(world.players)]
        bot, view = Bot(policy, LEVEL, seed + made), world.view(seat)
        move = bot.advise(view, 1, depth=depth / 3)[0].move
        is_wanted = seat not in found and (seat in seats or not seats)
        if is_wanted and (weighed := bot.weigh(view, move, depth * 2 / 3, [seed])):
            found[seat] = weighed[0]
        if found and found.keys() >= set(seats):
            break
        world.apply(move)
    rest = (1 - sum(found.values())) / max(1, world.players - len(found))
    return [found.get(seat, rest) for seat in range(world.players)]
