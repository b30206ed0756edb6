"""One deck, as people type it and as spreadsheets save it."""

import pytest

from engines.lands.game import SPRINT
from engines.terms import BadSetup, Source
from tests.engines.lands.pieces import STARTER, sample

LANDS = ["Crypt", "Ruins", "Town", "Ruins", "Grave"]
TWICE = ["Bat", "Ghoul", "Ghost", "Zombie", "Bone Hound", "Scout", "Priest", "Mason", "Hero"]
COPIES = {**dict.fromkeys(TWICE, 2), "Knight": 1, "Death Knight": 1}
ROWS = [(1, name, "Land") for name in LANDS] + [(n, c, "Creature") for c, n in COPIES.items()]


def read(text):
    return SPRINT.read_deck(STARTER, Source("my.txt", text.encode()), 0)


def rows(form, chosen=ROWS):
    return "".join(
        form.format(n=n, name=name, type=kind, i=i) + "\n"
        for i, (n, name, kind) in enumerate(chosen, 1)
    )


PLAIN, CREATURES = rows("{n} {name}"), rows("{n} {name}", ROWS[5:])


def grouped(first, second, third):
    groups = (ROWS[:5], ROWS[5:10], ROWS[10:])
    heads = (first, second, third)
    return "".join(f"{h}\n{rows('{n} {name}', g)}" for h, g in zip(heads, groups, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        rows("{i}. {n}x {name}"),
        rows("{i}) {name}", ROWS[:5]) + CREATURES,
        rows("{i}.{name}", ROWS[:5]) + CREATURES,
        "c: Town\na: Crypt\ne: Grave\nb: Ruins\nd: Ruins\n" + CREATURES,
        f"Lands: {', '.join(LANDS)}\n{CREATURES}",
        PLAIN.replace("\n", ", "),
        rows("{n} {name} (ABC) {i}"),
        rows("{n} {name} [{type}]"),
        rows("{name} - {n}"),
        rows("- {n} **{name}**."),
        rows("{n}х {name}"),
        rows("{n}.0,{name}"),
        rows("{name},{type},{n}"),
        "Qty;Card;Cost\n" + rows("{n},00;{name};{i}"),
        "My deck\n\n#,Name,Type,Copies\n" + rows("{i},{name},{type},{n}") + ",Total,,25\n",
        '"Count","Name","Notes"\n' + rows('"{n}","{name}","Wolf"'),
        "Count\tName\tNotes\n" + rows("{n}.0E+00\t{name}\tgood, as No. {i}"),
        "| Card | Count | Cost |\n|---|--:|--:|\n" + rows("| {name} | {n} | {i} |"),
        f"```text\n{PLAIN}```\n",
        grouped("Home (5)", "The dead (10)", "The living (10 cards)"),
        grouped("5 lands", "Undead", "Humans - 10"),
        grouped("Home", "\nEarly game", "\n== Later =="),
        "Ghost (second try)\nBest card: Hero\n" + PLAIN,
        "**Hero**\nTown - 2\n1. Bat\n" + PLAIN,
        PLAIN + "25 cards in all\n",
        PLAIN + "Total: 25 (20 creatures, 5 lands)\n",
        PLAIN + "\nSideboard (0)\n(empty)\n",
        PLAIN + "\nMade for the game night in May\n",
    ],
    ids=lambda text: ascii(text[:24] + text[-24:]),
)
def test_it_reads_as_the_same_deck(text):
    deck = read(text)
    assert deck["lands"] == LANDS
    assert sorted(deck["creatures"]) == sorted([*TWICE * 2, "Knight", "Death Knight"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "\n2 Orc\n", "line 18: no card is called 'Orc'"),
        ("2 Orc\n" + PLAIN.replace("2 Bat\n", ""), "line 1: no card is called 'Orc'"),
        (PLAIN + "\nOrc\n", "line 18: no card is called 'Orc'"),
        (PLAIN + "Orc (2)\n", "line 17: no card is called 'Orc'"),
        (PLAIN + "\nSideboard\n2 Wolf\n", "line 19: Five Lands has no sideboard"),
        (grouped("Home", "\nWolff", ""), "line 8: no card is called 'Wolff'; did you mean Wolf?"),
        (rows("{n} {name} foil edition"), "line 1: cannot read '1 Crypt foil edition'; write a"),
        (rows("{i},{name},{n}"), "line 1: cannot read '1 Crypt 1'"),
        (PLAIN.replace("2 Bat", "1.5 Bat"), "line 6: cannot read '1.5 Bat'"),
        (
            "Count,Name,Type\n" + rows("{n},{name},{type}").replace("2,Bat", "n/a,Bat"),
            "line 7: cannot read 'n/a Bat Creature'",
        ),
        (
            "Count,Name,Type\n" + rows("{n},{name},{type}").replace("Ghoul", "Goul"),
            "line 8: no card is called 'Goul'; did you mean Ghoul?",
        ),
    ],
    ids=lambda text: ascii(text[-24:]),
)
def test_what_may_be_a_card_is_never_passed_over(text, message):
    with pytest.raises(BadSetup) as refusal:
        read(text)
    assert str(refusal.value).startswith(f"my.txt, {message}")


def test_a_card_set_reads_the_same_when_it_is_pasted_from_a_chat():
    text = sample("cards.toml").content.decode()
    pasted = "```toml\n" + text.replace(" = ", "\u00a0= ").replace('"dwarf"', "“dwarf”") + "```"
    assert SPRINT.read_cards(Source("my.toml", pasted.encode())) == SPRINT.read_cards(
        sample("cards.toml")
    )
