"""A bad plugin spoils nothing. Each is a real distribution on the path."""

import json
import os
import subprocess
import sys

import pytest


def offering(name, body="return (0, 0)"):
    return f"""from age_core import hookimpl
class It:
    def step(self, me, tick):
        {body}
@hookimpl
def age_movements():
    return {{"{name}": It}}
"""


HOOK = "from age_core import hookimpl\n@hookimpl\ndef "
BROKEN = {
    "raises": {"source": "raise RuntimeError('no luck')"},
    "exits": {"source": "import sys; sys.exit()"},
    "missing": {"entry_points": "[age]\nplugin = nowhere\n"},
    "misspelt": {"source": HOOK + "age_movement(): return {}"},
    "hookraises": {"source": HOOK + "age_games(): return 1 / 0"},
    "hooklist": {"source": HOOK + "age_games(): return []"},
    "malformed": {"entry_points": "[age]\nnonsense\n"},
    "newer": {"source": offering("future"), "requires": "age-core>=99"},
}


def install(site, name, source="", entry_points=None, requires="age-core"):
    info = site / f"age_{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: age-{name}\nVersion: 1.0\nRequires-Dist: {requires}\n"
    )
    (info / "entry_points.txt").write_text(entry_points or f"[age]\ntetris = age_{name}\n")  # Tetris's own name
    (site / f"age_{name}.py").write_text(source)


def test_beside_every_kind_of_bad_plugin_the_list_explains_and_tetris_plays(age, tmp_path):
    for name, how in BROKEN.items():
        install(tmp_path, name, **how)
    install(tmp_path, "rival", offering("gravity"))
    env = {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "age_core", "list"]
    listed = json.loads(subprocess.check_output([*command, "--json"], env={**os.environ, **env}))
    assert [each["distribution"] for each in listed["broken"]] == sorted(f"age-{name}" for name in BROKEN)
    assert b"age-behaviours:gravity or age-rival:gravity" in subprocess.check_output(command, env={**os.environ, **env})

    game = age("play", "tetris", "-o", "level=9", env=env)
    game.until("NEXT")
    game.until(lambda: "[]" in game.lines[20])
    game.send("q")
    assert game.finish() == 0


@pytest.mark.parametrize("fault", ["1 / 0", "None", "(float('nan'), 0)", "__import__('sys').exit()"])
def test_a_movement_that_fails_in_play_is_named_on_a_restored_terminal(age, tmp_path, fault):
    install(tmp_path, "faulty", offering("faulty", f"return {fault} if tick.number == 7 else (0, 0)"))
    game = age("play", "tetris", "--move", "piece=faulty", env={"PYTHONPATH": str(tmp_path)})
    assert game.finish() == 1
    game.assert_restored()
    message = " ".join(game.output.rpartition(b"\x1b[?1049l")[2].decode().split())
    for part in ("in age-faulty", "age_faulty.py line", "at tick 7"):
        assert part in message
    assert "Traceback" not in message
