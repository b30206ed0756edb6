"""Take-backs and the clock between real processes."""

from tests.node.program.harness import one_ending


def test_nothing_is_lost_if_both_nodes_are_killed_after_an_undo(nodes):
    ann = nodes.host("Ann", "shelfie")
    bob = nodes.join("Bob", ann)
    bob.expect("start")
    bob.type("bot greedy")
    ann.expect("turn")
    bob.type("back")
    bob.expect("notice", saying="playing again")
    turn = ann.all("turn")[-1]
    ann.type(turn["moves"][0], "undo")
    bob.expect("request", kind="undo", name="Ann")
    bob.type("allow")
    assert bob.expect("undone")["step"] == ann.expect("move")["step"]
    ann.kill()
    bob.kill()

    ann = nodes.run("Ann", "resume")
    bob = nodes.run("Bob", f"resume --auto greedy --broker {ann.expect('listening')['address']}")
    assert ann.expect("turn") == turn
    ann.type("bot greedy")
    assert "practice" not in one_ending(ann, bob)


def test_a_program_that_answers_after_its_time_gets_no_error_and_plays_on(nodes):
    ann = nodes.run("Ann", "play shelfie --level greedy --clock 5")
    late = ann.expect("turn", clock=5)
    taken = ann.expect("move", seat=0)["text"]
    turn = ann.expect("turn")
    ann.type(late["moves"][0], turn["moves"][-1])
    ann.expect("notice", saying="was not played")
    assert ann.expect("move", "error")["text"] == turn["moves"][-1] != taken
    ann.type("resign")
    assert (ann.ending()["winners"], ann.ending()["resigned"], ann.all("error")) == ([1], [0], [])
