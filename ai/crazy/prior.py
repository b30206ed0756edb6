"""The prior of a move is the value of the position that it leaves."""

from ai.crazy.options import MOST_OPTIONS, free_card, list_options, plain_move
from ai.crazy.value import value
from ai.network import NeuralNet
from ai.search import OPTION, Menu, insert
from engines.compiler import compiled, overwrite, scratch
from engines.crazy.codes import play
from engines.crazy.record import TABLETOP, Tabletop


@compiled
def value_after(table: Tabletop, code: int, seat: int, network: NeuralNet) -> float:
    trial = scratch(1, TABLETOP)[0]
    overwrite(trial, table)
    play(trial, code)
    return value(trial, seat, network)


@compiled
def _rank(table: Tabletop, network: NeuralNet, menu: Menu, count: int) -> None:
    for i in range(count):
        code = menu[i].code
        insert(menu, i, count, code, value_after(table, code, table.seat, network))


@compiled
def rank_options(table: Tabletop, network: NeuralNet, menu: Menu) -> int:
    """Write the actions worth a thought, each with the chance that it leaves. The best is first."""
    count = list_options(table, menu, True)
    _rank(table, network, menu, count)
    return count


@compiled
def best_move(table: Tabletop, network: NeuralNet) -> int:
    """Quickly, for a playout."""
    code = plain_move(table) or free_card(table)
    if code:
        return code
    menu = scratch(MOST_OPTIONS, OPTION)
    count = list_options(table, menu, False)
    if count > 1:
        _rank(table, network, menu, count)
    return int(menu[0].code)
