import os
import subprocess
import sys

import pytest

from age_curses_view import capabilities


@pytest.mark.parametrize("name", capabilities._WELL_KNOWN)
def test_a_well_known_terminal_is_described_as_blessed_would(name):
    described = capabilities._from_blessed(name)
    assert capabilities._WELL_KNOWN[name] == described._replace(colours=min(256, described.colours))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows always needs blessed")
@pytest.mark.parametrize(("name", "is_imported"), [("xterm-256color", False), ("vt220", True)])
def test_blessed_is_imported_only_for_another_terminal(name, is_imported):
    source = "import sys, age_curses_view.view as view; view.capabilities(); print('blessed' in sys.modules)"
    said = subprocess.check_output([sys.executable, "-c", source], env=os.environ | {"TERM": name}, text=True)
    assert said.strip() == str(is_imported)
