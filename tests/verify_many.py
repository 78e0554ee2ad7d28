"""Run `age replay --verify` on many recordings in one process, since starting Python takes longer than most of them.

`python verify_many.py FILE...` prints a JSON object with the exit status and the output for each file.
"""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path


def verify(path):
    recording = json.loads(path.read_text())
    sys.argv = ["age", "replay", str(path), "--verify"]
    if recording["distribution"] is None:
        sys.argv += ["--game", str(path.with_name(f"{recording['game']}.py"))]
    output, status = io.StringIO(), None
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            runpy.run_module("age_core", run_name="__main__")
        except SystemExit as end:
            status = end.code
    return status, output.getvalue()


if __name__ == "__main__":
    print(json.dumps({name: verify(Path(name)) for name in sys.argv[1:]}))
