"""What the README shows is true."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_ci_runs_the_test_command_that_the_readme_gives():
    [command] = re.findall(r"^python3 .*/nox$", (ROOT / "README.md").read_text(), re.MULTILINE)

    assert f"\n{command} " in (ROOT / ".ci/run").read_text()
