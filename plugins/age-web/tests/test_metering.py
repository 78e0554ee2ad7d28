"""The guard against floods rests on private methods of websockets."""

import os
import subprocess
import sys

import pytest
from hosts import DUEL

WITHOUT = """
import sys
import age_core
from websockets.asyncio.connection import Connection
delattr(Connection, sys.argv[1])
sys.exit(age_core.run_command(sys.argv[2:]))
"""


@pytest.mark.parametrize("method", ["data_received", "process_event"])
def test_a_websockets_that_lacks_a_method_which_the_guard_overrides_is_an_error(tmp_path, method):
    command, env = [sys.executable, "-c", WITHOUT, method, "host", DUEL], {**os.environ, "AGE_HOME": str(tmp_path)}
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)

    assert (done.returncode, done.stdout) == (1, "")
    assert f"has no Connection.{method}, which the guard against floods needs" in done.stderr
    assert "Traceback" not in done.stderr
