from benchmarks.match import Entrant, Match
from tests.node.program.release import needs_release


def test_a_bot_can_be_given_its_simulations_and_its_oversight():
    assert Entrant.read("5@40/0.25") == (False, "normal", 40, 0.25)
    assert Entrant.read("released:hard@9") == (True, "hard", 9, None)


@needs_release
def test_the_release_follows_a_game_in_its_own_process_and_results_go_by_entrant():
    games = Match.of("shelfie", "released:random", "greedy").run(2)
    assert [game.shares for game in games] == [[0, 1], [0, 1]]
