"""The three uses of `--web`, and what keeps a phone in its seat."""


def is_playing(table):
    return table["phase"] == "playing"


async def test_the_own_seat_is_played_from_the_page_and_the_terminal_alike(nodes, phone):
    ann = nodes.run("Ann", "play shelfie --level random --web 0")
    page = await phone(ann.expect("web")["url"])
    line = await page.some_move()
    await page.send("type", line=line, n=1)
    previewed = await page.expect("table", where=lambda table: table["n"] == 1)
    assert previewed["typed"] == line
    assert previewed["view"]["tableau"]["chosen"]
    await page.move()
    assert ann.expect("move", seat=0)["text"] == line
    ann.type(second := ann.expect("turn")["moves"][0])
    await page.until(lambda _: {"kind": "move", "seat": 0, "text": second} in page.happened())
    assert (await page.ask("rules"))["document"][0][0] == "h1"
    assert not ann.all("answer")
