"""Turns, between machines."""

import json
import os
import signal
import subprocess
import sys

from websockets.sync.client import connect

from age_web.join.picture import Picture


def wait_for(connection, picture, check):
    while not check():
        picture.hear(connection.recv(20))


def press(connection, *keys, player):
    for key in keys:
        connection.send(json.dumps({"type": "key", "kind": "typed", "key": key, "player": player}))


def test_a_guest_cannot_roll_on_anothers_turn(tmp_path):
    command = [sys.executable, "-m", "age_core", "host", "pig", "--seed", "0", "--record", tmp_path / "pig.json"]
    env = {**os.environ, "AGE_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as host:
        try:
            address, secret = host.stdout.readline().strip().replace("http", "ws").split("#")
            dial = lambda: connect(f"{address}socket", proxy=None, max_queue=None)  # noqa: E731
            with dial() as first, dial() as second, dial() as watcher:
                pictures = {each: Picture() for each in (first, second, watcher)}
                for each, picture in pictures.items():
                    each.send(json.dumps({"type": "hello", "version": 1, "secret": secret}))
                    wait_for(each, picture, picture.frame)
                seen = pictures[first]
                wait_for(first, seen, lambda: seen.state == "playing")

                for each in (second, watcher):
                    press(each, "r", "h", "r", player=1)
                press(second, "p", player=1)  # the pause shows that the keys before it have been heard
                wait_for(first, seen, lambda: seen.state == "paused")
                press(first, "p", player=1)
                wait_for(first, seen, lambda: seen.state == "playing")
                press(first, "r", player=2)
                wait_for(first, seen, lambda: "Player 1: turn total 4" in str(seen.frame()))
                press(first, "h", "r", "r", player=2)
                wait_for(first, seen, lambda: "Player 2: turn total 0" in str(seen.frame()))
                press(second, "r", player=1)
                wait_for(first, seen, lambda: "Player 2: turn total 4" in str(seen.frame()))
        finally:
            host.send_signal(signal.SIGINT)

    assert json.loads((tmp_path / "pig.json").read_text())["actions"].split() == ["roll", "hold", "roll"]
