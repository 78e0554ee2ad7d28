"""Every byte that each guest is sent, through a whole game with secrets."""

import base64
import json
from pathlib import Path

import pytest
from hosts import Guest, starter
from spies import KEYS

SPIES = Path(__file__).with_name("spies.py")
SEED = 918273645546372819


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path)


def all_that_reached(*guests):
    """Each message; each sound's file; and each whole screen, since a word may come as several runs."""
    parts = []
    for guest in guests:
        screen = Guest(None)
        for text in guest.heard:
            screen.picture.hear(text)
            parts += [text, screen.text, base64.b64decode(json.loads(text).get("data", "")).decode()]
    return "\n".join(parts)


def test_no_guest_is_sent_anothers_secret_or_the_seed(start):
    host = start("--seed", SEED, game=SPIES)

    def join(**fields):
        guest = host.join(**fields)
        guest.send({"type": "wants", "sound": True})
        return guest

    ann, bob, watcher = (guests := [join(name=name) for name in ("Ann", "Bob", "Cat")])
    for number, player in enumerate((ann, bob), 1):
        player.reaches("playing").type("d")
        player.until(f"card1-ss{number}").type("g")
        player.until(f"glint-ss{number}").until(lambda player=player: "glint" not in player.text).type("a")
        player.until(f"ask-ss{number}")
        for other in set(guests) - {player}:  # None of these may answer it.
            other.type(KEYS[number])
        (rival,) = {ann, bob} - {player}
        rival.type("p")
        player.reaches("paused").type("r")  # Nor is there a way to rewind.
        player.type("p")
        player.reaches("playing").until(f"ask-ss{number}").type(KEYS[number])
        player.until(lambda player=player: "ask-" not in player.text)
        rival.until(lambda rival=rival: "PAUSED" in rival.text).until(lambda rival=rival: "PAUSED" not in rival.text)

    ann.type("d")
    ann.until("drawn 2 and 1").type("u")
    ann.until("drawn 1 and 1")
    bob.connection.close()
    ann.until("has dropped")
    late = join()
    back = join(ticket=bob.picture.ticket).reaches("playing").until("card1-ss2")
    back.type("w")
    for player in (ann, back):
        player.until("BOB WINS").type("enter")
    for player, number in ((ann, 1), (back, 2)):
        player.until(lambda player=player: "WINS" not in player.text).reaches("playing").type("d")
        player.until(f"card1-ss{number}")
    host.stop()
    for guest in (ann, back, watcher, late):
        guest.closing()

    tickets = {1: ann.picture.ticket, 2: bob.picture.ticket}
    for own, sent in {
        1: all_that_reached(ann),
        2: all_that_reached(bob, back),
        0: all_that_reached(watcher, late),
    }.items():
        assert str(SEED) not in sent
        for number in (1, 2):
            kinds = [f"{kind}-ss{number}" for kind in ("dealt", "card1", "status", "ask", "glint", "whisper", "tune")]
            secrets = [*kinds, f"ss{number}", f'"{KEYS[number]}"', tickets[number]]
            assert [each for each in secrets if each in sent] == secrets * (number == own)


def test_each_game_has_a_seed_of_its_own_unless_one_is_given(start, tmp_path):
    game = tmp_path / "dice.py"
    game.write_text(SPIES.read_text().replace("    tick = None\n", "    tick, seed, play_again = None, 0, False\n"))
    for words, count in (([], 2), (["--seed", "0"], 1)):
        folder = tmp_path / str(count)
        folder.mkdir()
        host = start("--record", folder / "game.json", *words, game=game)
        players = host.join(), host.join()
        for _ in range(2):
            players[0].reaches("playing").type("w")
            for player in players:
                player.reaches("ended").type("enter")
        host.stop()
        games = [json.loads(each.read_text()) for each in folder.iterdir()]
        seeds = [each["seed"] for each in games if each["outcome"]]
        assert (len(seeds), len(set(seeds)), 0 in seeds) == (2, count, count == 1)
